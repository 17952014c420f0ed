"""Worked examples: the one edit that needs no reflection, so a weak model cannot spoil it."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from promptgrove.core.prompting.templates import escape
from promptgrove.core.text.likeness import similarities
from promptgrove.optimizer.evidence import failures
from promptgrove.optimizer.example_text import example_writer
from promptgrove.optimizer.nearest_examples import nearest_set
from promptgrove.optimizer.pool import Pool
from promptgrove.optimizer.ranking import Ranking
from promptgrove.optimizer.state import Candidate, Change, ChangeKind, Evidence, Example
from promptgrove.optimizer.words import CUT_MARK, prose_of

FIRST_EXAMPLES, UNPROVEN_EXAMPLES, HARD_EXAMPLES = 90, 12, 12
FIRST_SHARE = 0.7  # of the room, which leaves the rest for rows that turn out hard
NEAREST_SHARE = 0.2  # of the room, for the examples that are chosen for each input
GOOD_ENOUGH = 0.9  # the score at which an output may stand in for an expected answer
TURN_OVERHEAD = 20  # characters that the markers of two turns are worth
LONG_ANSWER = 400  # characters; such prose is one good answer among many
SETS_ALWAYS_TRIED, CLEAR_GAIN = 4, 0.03
_ROWS_TO_RESEMBLE = 600


def first_examples(
    pool: Pool, parents: Sequence[Candidate], room: int, sure: bool, is_thrifty: bool = False
) -> list[Candidate]:
    """Each parent with examples that stand for all the rows, and the first with half of them.

    Unless the caller is `sure` that labelled rows teach this model, they are few and must prove it.
    Examples that are chosen for each input miss a provider's cache, so the thrifty do without.
    """
    rows, memory = pool.problem.rows, pool.memory
    memory.answers_are_outputs = _answers_are_outputs(pool)
    answers = _answers(pool, memory.study_rows or [])
    if not answers:
        return []
    usual = np.median([len(answer) for answer in answers.values()])
    is_prose = usual > LONG_ANSWER and not _is_json(next(iter(answers.values())))
    is_tuned = pool.is_hand_tuned or any(pool.problem.given_examples)
    trusted = sure and memory.answers_are_outputs and not is_tuned and not is_prose
    most = min(FIRST_EXAMPLES if trusted else UNPROVEN_EXAMPLES, max(1, len(rows) // 3))
    free = pool.max_length - parents[0].length
    nearest = None
    if trusted and pool.takes_nearest and not is_thrifty:
        sizes = {row: _size(pool, row, answer) for row, answer in answers.items()}
        nearest = nearest_set(pool, answers, sizes, int(NEAREST_SHARE * min(room, free)))
    room = min(int(FIRST_SHARE * room), free - (nearest.growth if nearest else 0))
    chosen = _fitting(pool, _most_typical(pool, answers, 2 * most), answers, most, room)
    half = (len(chosen) + 1) // 2 if trusted and len(chosen) >= UNPROVEN_EXAMPLES else len(chosen)
    sets: list[tuple[ChangeKind, list[int]]] = [
        ("first_examples" if trusted else "examples", chosen[:half]),
        ("more_examples", chosen[half:]),
    ]
    added = [_add_set(pool, kind, own, answers) for kind, own in sets if own]
    if nearest and added:
        added.append(len(memory.changes))
        memory.changes.append(nearest)
    offers = [(parent, added) for parent in parents] + [(parents[0], added[:1])] * (len(added) > 1)
    return [
        pool.add({*parent.changes, *changes}, "examples", [parent.id])
        for parent, changes in offers
        if changes and pool.length({*parent.changes, *changes}) <= pool.max_length
    ]


def hard_examples(ranking: Ranking, parent: Candidate, room: int, sure: bool) -> list[Candidate]:
    """`parent` with rows that it gets wrong as examples, unless examples have not been helping."""
    pool, changes = ranking.pool, ranking.changes
    gains = ranking.net_gains(ranking.posterior.mean)
    tried = [gains[i] for i, change in enumerate(changes) if change.rows]
    if len(tried) >= (1 if pool.is_hand_tuned else SETS_ALWAYS_TRIED) and max(tried) < CLEAR_GAIN:
        return []
    failed = [result.row for result, _ in sorted(failures(pool, parent), key=_worst_first)]
    answers = _answers(pool, failed)
    repeats, turn = Counter[str](), {}
    for row, answer in answers.items():  # one of each answer comes before a second of any
        turn[row] = repeats[answer]
        repeats[answer] += 1
    held = [changes[i] for i in parent.changes if changes[i].rows]
    room = min(room - sum(change.growth for change in held), pool.max_length - parent.length)
    most = min(HARD_EXAMPLES, len(pool.problem.rows) // 2 - parent.fixed_example_count)
    if not (chosen := _fitting(pool, sorted(answers, key=turn.__getitem__), answers, most, room)):
        return []
    trusted = sure and any(change.kind == "first_examples" for change in held)
    added = _add_set(pool, "more_examples" if trusted else "examples", chosen, answers)
    return [pool.add({*parent.changes, added}, "examples", [parent.id])]


def without_examples(ranking: Ranking, parent: Candidate) -> list[Candidate]:
    """`parent`'s instructions alone, while it is unclear that its examples help."""
    pool, sets = ranking.pool, [i for i in parent.changes if ranking.changes[i].rows]
    bare = set(parent.changes).difference(sets)
    is_clear = ranking.net_gains(ranking.posterior.mean)[sets].sum() >= 2 * CLEAR_GAIN
    return [] if is_clear or pool.holding(bare) else [pool.add(bare, "examples", [parent.id])]


def _worst_first(failure: tuple[Evidence, float]) -> tuple[float, float]:
    return failure[1], failure[0].score


def _answers_are_outputs(pool: Pool) -> bool:
    """False where the expected cell is a keyword or a rubric, and good outputs say much more."""
    rows, evidence = pool.problem.rows, pool.memory.evidence
    answered = [(e, expected) for e in evidence if (expected := rows[e.row].expected)]
    wordy = [e for e, expected in answered if len(e.output) > 2 * len(expected) + 40]
    scores = (score for c in pool.state.candidates for score in c.scores.values())
    if not any(rows[row].expected for row in pool.memory.study_rows or []):
        return False
    if passes := sum((score or 0) >= GOOD_ENOUGH for score in scores):
        good = sum(e.score >= GOOD_ENOUGH for e in wordy)
        return 2 * good <= passes or _is_json(answered[0][1])
    is_exact = bool(pool.labels) or all(_is_json(expected) for _, expected in answered)
    return is_exact or 2 * len(wordy) <= len(answered)


def _is_json(answer: str) -> bool:
    return answer.lstrip()[:1] in ("{", "[")


def _answers(pool: Pool, wanted: Sequence[int]) -> dict[int, str]:
    """What to show for rows that no set holds: `wanted` ones, or else those with a good output."""
    rows, memory = pool.problem.rows, pool.memory
    used = {row for change in memory.changes for row in change.rows}.union(memory.doubted_rows)
    if memory.answers_are_outputs:
        found = {row: rows[row].expected or "" for row in wanted}
    else:
        good = {e.row: e.output for e in memory.evidence if e.score >= GOOD_ENOUGH}
        found = {row: _approved(pool, row, good.get(row, "")) for row in [*wanted, *good]}
    return {
        row: answer.strip()
        for row, answer in found.items()
        if row not in used and answer.strip() and CUT_MARK not in answer
    }


def _approved(pool: Pool, row: int, output: str) -> str:
    """An output that a person liked, or else `output` unless a person rejected it."""
    thumbs = {note.output: note.thumb for note in pool.problem.rows[row].notes}
    liked = next((text for text, thumb in thumbs.items() if thumb == "up"), "")
    return liked or ("" if thumbs.get(output) == "down" else output)


def _most_typical(pool: Pool, answers: Mapping[int, str], count: int) -> list[int]:
    """Rows in the order in which each best stands for rows that none before it resembles.

    This is greedy facility location. Labels take turns, so that a small model favours none.
    """
    rows, offered = pool.problem.rows, list(answers)
    everyone = list(dict.fromkeys([*offered, *pool.row_order[:_ROWS_TO_RESEMBLE]]))
    alike = similarities([rows[row].text for row in everyone])
    groups = np.array([(rows[row].expected or "") if pool.labels else "" for row in everyone])
    if pool.labels:
        alike *= groups[:, None] == groups
    else:
        alike += similarities([rows[row].expected or "" for row in everyone])
    np.fill_diagonal(alike, 0)  # a row that resembles no other is odd, or mislabelled
    alike, own = alike[: len(offered)], groups[: len(offered)]
    sizes, taken = Counter(groups.tolist()), Counter[str]()
    covered, left, order = np.zeros(len(everyone)), np.ones(len(offered), bool), []
    for _ in range(min(count, len(offered))):
        group = min(sorted(set(own[left].tolist())), key=lambda g: taken[g] / sizes[g] ** 0.5)
        gains = np.maximum(alike - covered, 0).sum(axis=1)
        best = int(np.where(left & (own == group), gains, -1).argmax())
        covered, left[best] = np.maximum(covered, alike[best]), False
        covered[best] = np.inf
        taken[group] += 1
        order.append(offered[best])
    return order


def _size(pool: Pool, row: int, answer: str) -> int:
    if pool.problem.example_form == "inline":
        return len(_inline(pool, row, answer)) + 2
    inputs = pool.problem.rows[row].inputs.values()
    template = prose_of(pool.problem.starts[0].get("user", ""))
    return sum(map(len, inputs)) + len(template) + len(answer) + TURN_OVERHEAD


def _inline(pool: Pool, row: int, answer: str) -> str:
    text = example_writer(pool)(pool.problem.rows[row], answer)
    return text if pool.are_files or pool.examples_text in pool.plain else escape(text)


def _fitting(
    pool: Pool, order: Sequence[int], answers: Mapping[int, str], most: int, room: int
) -> list[int]:
    chosen: list[int] = []
    room -= len("\n\nExamples:")
    largest = room // 2
    for row in order:
        if len(chosen) < most and (size := _size(pool, row, answers[row])) <= min(room, largest):
            chosen.append(row)
            room -= size
    return chosen


def _add_set(pool: Pool, kind: ChangeKind, rows: list[int], answers: Mapping[int, str]) -> int:
    changes = pool.memory.changes
    rows = np.random.default_rng([pool.options.seed, len(changes)]).permutation(rows).tolist()
    change = Change(kind=kind, text="", source=len(pool.state.candidates), rows=rows)
    change.growth = sum(_size(pool, row, answers[row]) for row in rows)
    if pool.problem.example_form == "turns":
        change.turns = [Example(row=row, answer=answers[row]) for row in rows]
    else:
        change.added = "\n\n".join(_inline(pool, row, answers[row]) for row in rows)
    changes.append(change)
    return len(changes) - 1
