"""A share of yes-or-no outcomes."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    hits: int
    total: int
    rate: float | None
    interval: tuple[float, float]


def share(hits: int, total: int, design_effect: float = 1) -> Share:
    """With Wilson's 95% interval, which holds for small counts and at 0% and 100%.

    `design_effect` outcomes are worth as much as one independent outcome.
    """
    if total == 0:
        return Share(0, 0, None, (0.0, 1.0))
    yes, size = hits / design_effect, total / design_effect
    centre = (yes + Z_95**2 / 2) / (size + Z_95**2)
    reach = Z_95 * sqrt(yes * (size - yes) / size + Z_95**2 / 4) / (size + Z_95**2)
    interval = (centre - reach if hits else 0.0, centre + reach if hits < total else 1.0)
    return Share(hits, total, hits / total, interval)
