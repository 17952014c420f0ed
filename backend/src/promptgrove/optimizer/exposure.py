"""The rows that a prompt has met, and so cannot be scored on like any other."""

from promptgrove.optimizer.pool import Pool
from promptgrove.optimizer.state import Candidate


def _authors(pool: Pool, candidate: Candidate) -> list[Candidate]:
    """It, and the candidates whose changes it holds, newest first."""
    sources = {pool.memory.changes[i].source for i in candidate.changes} | {candidate.id}
    return [pool.state.candidates[source] for source in sorted(sources, reverse=True)]


def held_rows(pool: Pool, candidate: Candidate) -> set[int]:
    """Rows that stand in the prompt, and so can never score it."""
    quoted = (row for author in _authors(pool, candidate) for row in author.quoted_rows)
    return {*candidate.example_rows, *quoted}


def seen_rows(pool: Pool, candidate: Candidate) -> set[int]:
    """Rows that the prompt holds or was mended for, on which its results do not count.

    Those that its ancestors read are included, newest first, while half of all rows remain.
    """
    held, read, studied = (
        held_rows(pool, candidate),
        set[int](),
        set(pool.memory.study_rows or []),
    )
    # Rows that it may choose as examples are too many to count against the half.
    offered = {example.row for example in candidate.nearest}
    half = (len(pool.problem.rows) - len(offered)) / 2
    for author in _authors(pool, candidate):
        own = set(author.shown_rows)
        own -= studied if author.edit in ("study", "draft") else set()
        if author is candidate or len((held | read | own) - offered) <= half:
            read |= own
    return held | read


def studied_rows(pool: Pool, candidate: Candidate) -> set[int]:
    """Rows that were read among many others, which flatter it a little."""
    held = (pool.memory.changes[i] for i in candidate.changes)
    studies = {change.source for change in held if change.kind in ("study", "own_study")}
    return {row for study in studies for row in pool.state.candidates[study].shown_rows}


def barred_rows(pool: Pool, candidate: Candidate) -> set[int]:
    """Rows that it is not to be run on."""
    seen, scores = seen_rows(pool, candidate), candidate.scores
    flawless = scores and all(score is None or score >= 1 for score in scores.values())
    # Before it is called perfect, a prompt must also pass the rows that it was written from.
    if flawless and len(seen.union(scores)) == len(pool.problem.rows):
        seen = held_rows(pool, candidate)
    return seen.union(scores)
