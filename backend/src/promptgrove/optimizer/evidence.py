"""Records results, and picks the failures that a reflection reads."""

from collections import Counter

import numpy as np

from promptgrove.core.text.likeness import similarities
from promptgrove.optimizer.budget import Plan
from promptgrove.optimizer.exposure import seen_rows, studied_rows
from promptgrove.optimizer.pool import Pool
from promptgrove.optimizer.problem import Outcome
from promptgrove.optimizer.requests import Case
from promptgrove.optimizer.state import Candidate, Evidence
from promptgrove.optimizer.words import clip

CASES_PER_REFLECTION = 8
CASES_IN_A_CLIMB = 20  # where one reflection must mend all that a batch has shown
ENOUGH_OWN_FAILURES = 4
CONTRASTS = 6
MAX_EVIDENCE = 300  # outputs kept, so that the state stays small
MAX_KEPT_CHARACTERS = 2000
STALENESS = 1.0


def record(pool: Pool, outcomes: list[Outcome]) -> None:
    """Move the results of this step's trials into the state."""
    memory, candidates = pool.memory, pool.state.candidates
    seen = {i: seen_rows(pool, candidates[i]) for i in {i for i, _ in memory.trials}}
    studied = {i: studied_rows(pool, candidates[i]) for i in seen}
    for (index, row), outcome in zip(memory.trials, outcomes, strict=True):
        candidate = candidates[index]
        candidate.scores[row] = outcome.score
        if row in seen[index]:
            candidate.uncounted_rows.append(row)
        elif row in studied[index]:
            candidate.flattered_rows.append(row)
        if outcome.score is None:
            continue
        measures = {"cost": outcome.cost, "latency": outcome.latency, "tokens": outcome.tokens}
        _tally(candidate.measures, measures)
        _tally(candidate.parts, dict(outcome.parts))
        # Good outputs that are not the expected answer are kept too, to serve as worked examples.
        if outcome.score < 1 or outcome.output.strip() != pool.problem.rows[row].expected:
            output = clip(outcome.output, MAX_KEPT_CHARACTERS)
            feedback = clip(outcome.feedback, MAX_KEPT_CHARACTERS)
            memory.evidence.append(
                Evidence(
                    candidate=index, row=row, score=outcome.score, output=output, feedback=feedback
                )
            )
    for candidate in (candidates[index] for index in seen):
        means = {name: total / count for name, (total, count) in candidate.measures.items()}
        candidate.cost, candidate.latency = means.get("cost"), means.get("latency")
        candidate.tokens = means.get("tokens")
    pool.state.calls += len(outcomes)
    memory.evidence = memory.evidence[-MAX_EVIDENCE:]
    memory.trials = []


def failures(pool: Pool, parent: Candidate) -> list[tuple[Evidence, float]]:
    """Each row that `parent` fails, with how unlike it (0 to 1) the prompt that showed so is.

    Few rows are run on any one prompt, so the closest prompt that ran a row stands in for it.
    """
    own, results = set(parent.changes), {(e.candidate, e.row): e for e in pool.memory.evidence}
    wanted = {row for _, row in results} - set(parent.example_rows)
    ran = [candidate for candidate in pool.state.candidates if candidate.scores]
    distance = {c.id: len(own.symmetric_difference(c.changes)) for c in ran}
    furthest = max(distance.values(), default=0) or 1
    found = []
    for candidate in sorted(ran, key=lambda c: distance[c.id]):
        for row in sorted(wanted.intersection(candidate.scores)):
            wanted.remove(row)
            if (result := results.get((candidate.id, row))) and result.score < 1:
                found.append((result, distance[candidate.id] / furthest))
    return found


def times_read(pool: Pool) -> Counter[int]:
    """By reflections on failures. In a study, one row among so many gets little attention."""
    studies = ("study", "draft")
    readings = [c.shown_rows for c in pool.state.candidates if c.edit not in studies]
    readings += [asked.rows for asked in pool.memory.reflections if asked.edit not in studies]
    return Counter(row for rows in readings for row in rows)


def choose_cases(pool: Pool, parent: Candidate, plan: Plan, rng: np.random.Generator) -> list[Case]:
    """Rows with people's notes, and the worst, freshest and least-read failures."""
    rows, read = pool.problem.rows, times_read(pool)
    count = max(1, min(CASES_IN_A_CLIMB if plan.climbs else CASES_PER_REFLECTION, len(rows) // 4))
    found = failures(pool, parent)
    own, candidates = pool.instructions(parent.changes), pool.state.candidates
    others = {result.candidate for result, _ in found}
    stale = {index for index in others if pool.instructions(candidates[index].changes) != own}
    if plan.climbs:
        # What an earlier wording got wrong may have been mended since.
        fresh = [(result, far) for result, far in found if result.candidate not in stale]
        found = (
            fresh
            if len(fresh) >= ENOUGH_OWN_FAILURES
            else [f for f in found if f in fresh or not read[f[0].row]]
        )
    rank = {e.row: read[e.row] + STALENESS * far + 2 * e.score + rng.random() for e, far in found}
    results = {result.row: result for result, _ in found}
    noted = [row for row in pool.noted_rows if row in results or not read[row]]
    noted = sorted(noted, key=read.__getitem__)[: max(1, count // 2)]
    chosen = list(dict.fromkeys([*noted, *sorted(rank, key=rank.__getitem__)]))[:count]
    cases = [
        Case(row, rows[row], results.get(row), row in results and results[row].candidate in stale)
        for row in chosen
    ]
    return cases + _contrasts(pool, cases) if plan.climbs else cases


def _contrasts(pool: Pool, cases: list[Case]) -> list[Case]:
    """For each failure, the likest studied row for which the wrong answer is the right one."""
    rows, shown = pool.problem.rows, {case.index for case in cases}
    found: dict[int, None] = {}
    for case in cases:
        given = case.result.output.strip() if case.result else None
        others = [
            r for r in pool.memory.study_rows or [] if rows[r].expected == given and r not in shown
        ]
        if given in pool.labels and others and len(found) < min(CONTRASTS, len(rows) // 20):
            alike = similarities([rows[r].text for r in [case.index, *others]])
            found[others[int(alike[0, 1:].argmax())]] = None
    return [Case(row, rows[row]) for row in found]


def _tally(tallies: dict[str, tuple[float, int]], values: dict[str, float | None]) -> None:
    for name, value in values.items():
        if value is not None:
            total, count = tallies.get(name, (0.0, 0))
            tallies[name] = (total + value, count + 1)
