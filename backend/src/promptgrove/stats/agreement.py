"""How well an evaluator's passes and fails match people's."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import astuple, dataclass
from itertools import count
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from promptgrove.stats.proportions import Share, share

Cell = Literal["both_pass", "false_alarms", "missed", "caught"]

KAPPA_DRAWS = 4000
STEP = 1e-7  # of a cell's share, for the slope of kappa


@dataclass(frozen=True)
class Counts:
    both_pass: int = 0
    false_alarms: int = 0  # people pass it, and the evaluator fails it
    missed: int = 0  # people fail it, and the evaluator passes it
    caught: int = 0  # both fail it


@dataclass(frozen=True)
class Agreement:
    rows: int
    counts: Counts
    kappa: float | None  # None when chance alone would give full agreement
    kappa_interval: tuple[float, float] | None
    agreed: Share
    bad_caught: Share
    good_passed: Share


def cell_of(people_pass: bool, evaluator_passes: bool) -> Cell:
    if people_pass:
        return "both_pass" if evaluator_passes else "false_alarms"
    return "missed" if evaluator_passes else "caught"


def measure_agreement(
    verdicts: Iterable[tuple[bool, bool]], inputs: Iterable[Hashable] | None = None
) -> Agreement:
    """Each pair is people's verdict and the evaluator's, True for a pass.

    `inputs` names the input of each. Outputs of one input go together, which widens the intervals.
    """
    tallies: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
    for pair, own in zip(verdicts, count() if inputs is None else inputs, strict=False):
        tallies[own][cell_of(*pair)] += 1
    tables = np.array([[t[cell] for cell in get_args(Cell)] for t in tallies.values()], int)
    tables = tables.reshape(-1, 4)
    counts = Counts(*tables.sum(axis=0).tolist())
    rows = int(tables.sum())
    kappa = interval = None
    if rows not in (counts.both_pass, counts.caught):
        kappa = float(_kappa(*astuple(counts)))
        interval = _kappa_interval(tables, kappa)
    return Agreement(
        rows=rows,
        counts=counts,
        kappa=kappa,
        kappa_interval=interval,
        agreed=_share(tables, np.array([1, 0, 0, 1])),
        bad_caught=_share(tables[:, 2:], np.array([0, 1])),
        good_passed=_share(tables[:, :2], np.array([1, 0])),
    )


def _share(tables: NDArray[Any], is_hit: NDArray[Any]) -> Share:
    hits, total = int((tables @ is_hit).sum()), int(tables.sum())
    return share(hits, total, _design_effect(tables, is_hit - hits / max(total, 1)))


def _design_effect(tables: NDArray[Any], pull: NDArray[Any]) -> float:
    """The variance of a figure, over what it would be if outputs were independent (Rao and Scott).

    `tables` has each input's counts by cell, and `pull` what one output in a cell does to the
    figure. Where all outputs pull alike, nothing shows that an input's outputs could differ.
    """
    sizes = tables.sum(axis=1)
    apart = float((tables @ pull**2).sum())
    if apart < 1e-12 * sizes.sum() or not sizes.any():
        return max(1.0, float((sizes**2).sum() / max(sizes.sum(), 1)))
    return max(1.0, float(((tables @ pull) ** 2).sum()) / apart)


def _kappa(a: Any, b: Any, c: Any, d: Any) -> Any:
    return 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d))


def _kappa_interval(tables: NDArray[Any], kappa: float) -> tuple[float, float]:
    """Jeffreys' 95% interval. The textbook one has no width once a cell or two are empty."""
    cells = tables.sum(axis=0)
    pull = (_kappa(*(cells / cells.sum() + STEP * np.eye(4)).T) - kappa) / STEP
    worth = cells / _design_effect(tables, pull)
    draws = np.random.default_rng(0).dirichlet(worth + 0.5, KAPPA_DRAWS)
    low, high = np.quantile(_kappa(*draws.T), (0.025, 0.975))
    return min(float(low), kappa), max(float(high), kappa)
