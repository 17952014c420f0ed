"""Builds the prompt that holds the best changes of all the edits so far, with no model call."""

from collections.abc import Iterable

import numpy as np

from promptgrove.optimizer.changes import base_of, misplaced
from promptgrove.optimizer.checks import check_texts
from promptgrove.optimizer.effects import Floats
from promptgrove.optimizer.model import Belief
from promptgrove.optimizer.pool import Pool, length_of
from promptgrove.optimizer.ranking import Ranking
from promptgrove.optimizer.replies import Unusable
from promptgrove.optimizer.state import Candidate

MIN_GAIN = 0.005  # over the best existing candidate, for a new one to be worth making
MAX_PARENTS = 4


def best_under(ranking: Ranking, belief: Belief) -> Candidate:
    """The best prompt if `belief` is true: an existing candidate, or a new combination."""
    pool, gains = ranking.pool, ranking.net_gains(belief)
    existing = ranking.candidates[int(ranking.merits(belief).argmax())]
    changes = _best_changes(ranking, gains)
    quirk = belief.scores[existing.id] - belief.level - belief.gains[existing.changes].sum()
    if gains[sorted(changes)].sum() < gains[existing.changes].sum() + quirk + MIN_GAIN:
        return existing
    if known := pool.holding(changes):
        return known
    changes = _in_place(pool, changes)
    newest = max(base_of(pool.memory, changes, name) for name in pool.names)
    original = pool.original(ranking.candidates[ranking.changes[newest].source])
    try:
        check_texts(pool.instructions(changes), original, pool.limits(changes))
    except Unusable:
        return existing
    texts = pool.texts(changes)

    def turns(held: Iterable[int]) -> set[int]:
        return {index for index in held if pool.memory.changes[index].turns}

    alike = (c for c in pool.state.candidates if c.texts == texts)
    twin = next((c for c in alike if turns(c.changes) == turns(changes)), None)
    return twin or _add(pool, changes, ranking)


def _in_place(pool: Pool, changes: set[int]) -> set[int]:
    """Leaves out changes until every line stands in the section for which it was written."""
    known = pool.memory.changes
    for name in pool.evolving:
        base = base_of(pool.memory, changes, name)
        while moved := misplaced(pool.memory, changes, name):
            # If a line of the whole text has moved, a later change has taken it from its section.
            culprits = moved - {base} or {max(i for i in changes if known[i].base == base)}
            while culprits:
                changes = changes - culprits
                culprits = {i for i in changes if culprits.intersection(known[i].needs)}
    return changes


def _best_changes(ranking: Ranking, gains: Floats) -> set[int]:
    """Takes the best whole version of each text, then changes to it, the most useful first."""
    pool, changes = ranking.pool, ranking.changes
    chosen, bases = _foundation(ranking, gains)
    # Instructions and examples each have their room, and share the cap on the whole.
    length, shown = length_of(pool.instructions(chosen)), 0
    most_written, most_shown = pool.limits(chosen).max_length, pool.problem.example_room
    for index in np.argsort(-gains, kind="stable").tolist():
        change = changes[index]
        if gains[index] <= 0:
            break
        usable = bool(change.rows) or (change.base in bases and change.kind != "heading")
        if not usable or index in chosen:
            continue
        bundle = _with_needs(ranking, index) - chosen
        growth = sum(changes[i].growth for i in bundle)
        clash = any(not chosen.isdisjoint(changes[i].rivals) for i in bundle)
        room = most_shown - shown if change.rows else most_written - length
        fits = growth <= max(0, min(room, pool.max_length - length - shown))
        if fits and not clash and sum(gains[i] for i in sorted(bundle)) > 0:
            chosen |= bundle
            length += 0 if change.rows else growth
            shown += growth if change.rows else 0
    return chosen


def _foundation(ranking: Ranking, gains: Floats) -> tuple[set[int], set[int]]:
    """The whole texts to build on, and those with the history that they were written from."""
    history: set[int] = set()
    bases = set()
    for name in ranking.pool.names:
        of_text = np.array([change.text == name for change in ranking.changes])
        donor = ranking.candidates[int((ranking.posterior.holds @ (gains * of_text)).argmax())]
        base = base_of(ranking.pool.memory, set(donor.changes), name)
        bases.add(base)
        history |= {i for i in donor.changes if of_text[i] and ranking.changes[i].base != base}
    return history, bases


def _with_needs(ranking: Ranking, index: int) -> set[int]:
    found, waiting = set(), [index]
    while waiting:
        if (next_index := waiting.pop()) not in found:
            found.add(next_index)
            waiting += ranking.changes[next_index].needs
    return found


def _add(pool: Pool, changes: set[int], ranking: Ranking) -> Candidate:
    """Its parents are the closest candidate, and those that brought the other changes."""
    closest = min(ranking.candidates, key=lambda c: len(changes.symmetric_difference(c.changes)))
    sources = sorted({ranking.changes[i].source for i in changes.difference(closest.changes)})
    parents = list(dict.fromkeys([closest.id, *reversed(sources)]))[:MAX_PARENTS]
    candidate = pool.add(changes, "combine", parents)
    authors = (ranking.candidates[ranking.changes[i].source] for i in changes)
    candidate.note_ids = sorted({note for author in authors for note in author.note_ids})
    return candidate
