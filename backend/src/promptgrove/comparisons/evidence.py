"""All of a comparison's counted rows as arrays, for its conclusion."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np

from promptgrove.comparisons.counting import Count
from promptgrove.comparisons.figures import Figures
from promptgrove.core.scoring.pairwise import BothOrders, Preference
from promptgrove.db.arrays import Floats, Integers
from promptgrove.verdicts.fates import scores_worst
from promptgrove.verdicts.pairs import Pairs


@dataclass(frozen=True)
class Evidence:
    """Of the rows that have a gain. `pairs`, `scores` and indexes also take in those without."""

    pairs: Pairs
    gains: Floats
    scores: Floats  # two lines: the baseline's and the challenger's
    baseline: dict[str, Floats]  # by measure, with NaN where it is unknown
    challenger: dict[str, Floats]
    identical: int  # rows on which both wrote the same text
    categories: dict[str, Integers]  # indexes
    parts: dict[str, Floats]  # three lines: indexes, the baseline's scores, the challenger's
    judgements: Counter[BothOrders]  # without their reasons


def gather(count: Count) -> Evidence:
    def listed(field: str) -> chain[Any]:
        return chain.from_iterable(getattr(batch, field) for batch in count.decided)

    def both_lines(field: str, kind: type) -> Any:
        return np.hstack([np.empty((2, 0), kind), *(getattr(own, field) for own in count.decided)])

    originals = [outcome != "duplicate" for outcome in listed("outcomes")]
    pairs = Pairs.joined([batch.pairs for batch in count.decided])[np.array(originals, bool)]
    has_gain = ~np.isnan(pairs.gain)
    counted = np.flatnonzero(originals)[has_gain]
    scores = np.where(has_gain, both_lines("scores", float)[:, np.array(originals, bool)], np.nan)
    digests = both_lines("digests", np.int64)[:, counted]

    categories: defaultdict[str, list[int]] = defaultdict(list)
    parts: defaultdict[str, list[float]] = defaultdict(list)
    judgements: Counter[BothOrders] = Counter()
    rows = zip(*map(listed, ("categories", "parts", "judgements")), strict=True)
    lines = zip(has_gain.tolist(), compress(rows, originals), strict=True)
    for index, (is_counted, (category, own_parts, judged)) in enumerate(lines):
        if category is not None:
            categories[category].append(index)
        if is_counted and own_parts:
            for name, both in own_parts.items():
                parts[name] += index, *both
        if is_counted and judged:
            judgements.update(map(_places, judged))
    baseline, challenger = (
        _measures(side[counted]) | {"score": own[has_gain]}
        for side, own in zip(count.figures, scores, strict=True)
    )
    return Evidence(
        pairs=pairs,
        gains=pairs.gain[has_gain],
        scores=scores,
        baseline=baseline,
        challenger=challenger,
        identical=int((digests[0] == digests[1]).sum()),
        categories={name: np.array(members) for name, members in categories.items()},
        parts={name: np.array(both).reshape(-1, 3).T for name, both in parts.items()},
        judgements=judgements,
    )


def _measures(side: Figures) -> dict[str, Floats]:
    """By row: means over the repeats that have a reply, and whether any scored worst."""
    replied, worst = side["digest"] != 0, scores_worst(side["status"])
    taken = replied | ~replied.any(axis=1, keepdims=True)
    names = "cost", "latency", "tokens", "characters"
    means = {name: side[name].mean(axis=1, where=taken) for name in names}
    return means | {
        "cut_off": (worst & replied).any(axis=1),
        "failed": (worst & ~replied).any(axis=1),
    }


def _places(both: BothOrders) -> BothOrders:
    return BothOrders(**{order: Preference(said.place) for order, said in vars(both).items()})
