"""Both sides' scores on each row, by evaluator and by dimension."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from promptgrove.comparisons.figures import Figures, is_alone
from promptgrove.evaluators.schemas import Scorer
from promptgrove.verdicts.fates import NOTHING_TO_SCORE, mean_by_row, scores_worst

Parts = dict[str, tuple[float, float]]


def parts_of(figures: Figures, scorers: Sequence[Scorer]) -> list[Parts]:
    """By row. Each is a mean over the repeats in which both sides have that score."""
    rows: list[Parts] = [{} for _ in range(figures.shape[1])]
    worst = scores_worst(figures["status"])
    for index, scorer in () if is_alone(scorers) else enumerate(scorers):
        scores = np.where(worst, 0.0, figures["marks"][..., index])
        known = (scores[0] > NOTHING_TO_SCORE) & (scores[1] > NOTHING_TO_SCORE)
        before, after = (mean_by_row(np.where(known, side, np.nan)).tolist() for side in scores)
        for row in np.flatnonzero(known.any(axis=1)).tolist():
            rows[row][scorer.name] = before[row], after[row]
    marked = np.flatnonzero(figures["dimensions"].astype(bool).any(axis=(0, 2)))
    sides = [*figures["dimensions"][:, marked].tolist(), *worst[:, marked].tolist()]
    for row, *repeats in zip(marked.tolist(), *sides, strict=True):
        rows[row] |= _by_dimension(*repeats)
    return rows


def _by_dimension(
    baseline: list[dict[str, float]],
    challenger: list[dict[str, float]],
    baseline_failed: list[bool],
    challenger_failed: list[bool],
) -> Parts:
    found: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    repeats = zip(baseline, challenger, baseline_failed, challenger_failed, strict=True)
    for old, new, old_failed, new_failed in repeats:
        old, new = old or {}, new or {}
        for name in old | new:
            before, after = (
                0.0 if old_failed else old.get(name),
                0.0 if new_failed else new.get(name),
            )
            if before is not None and after is not None:
                found[name].append((before, after))
    return {name: both[0] if len(both) == 1 else _means(both) for name, both in found.items()}


def _means(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    before, after = zip(*pairs, strict=True)
    return sum(before) / len(pairs), sum(after) / len(pairs)
