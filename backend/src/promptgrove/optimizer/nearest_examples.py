"""Whether a prompt is to choose examples for each input, and from which rows."""

from collections.abc import Mapping

import numpy as np

from promptgrove.core.prompting.nearest import MOST_HELD
from promptgrove.core.text.likeness import similarities
from promptgrove.optimizer.pool import Pool
from promptgrove.optimizer.state import Change, Example

FEWEST_HELD, FEWEST_SENT = 50, 2
OUTSIZE = 3  # times the usual size; a few such examples together could overflow the context
TELLING = 0.3  # of the way from rows taken by chance to the best rows possible


def nearest_set(
    pool: Pool, answers: Mapping[int, str], sizes: Mapping[int, int], room: int
) -> Change | None:
    """Those rows as a list to choose from, if some fit in `room` and like inputs answer alike."""
    usual = float(np.median(list(sizes.values())))
    by_input: dict[str, int] = {}  # a row's twins would crowd out all other neighbours
    for row in answers:
        if (asked := pool.problem.rows[row].text.strip()) and sizes[row] <= OUTSIZE * usual:
            by_input.setdefault(asked, row)
    rows = list(by_input.values())[:MOST_HELD]
    count = min(pool.options.nearest_examples, int(room / usual))
    if count < min(FEWEST_SENT, pool.options.nearest_examples) or len(rows) < FEWEST_HELD:
        return None
    if _telling(pool, {row: answers[row] for row in rows}, count) < TELLING:
        return None
    return Change(
        kind="more_examples",
        text="",
        source=len(pool.state.candidates),
        growth=round(count * usual),
        rows=rows,
        turns=[Example(row=row, answer=answers[row]) for row in rows],
        nearest_sent=count,
    )


def _telling(pool: Pool, answers: Mapping[int, str], count: int) -> float:
    """How much a row's neighbours say of its answer, from 0 to 1. It costs no call.

    They say nothing where the answer turns on a fact or on reasoning, and would only mislead.
    """
    inputs = similarities([pool.problem.rows[row].text for row in answers])
    texts = np.array(list(answers.values()))
    agree = (texts[:, None] == texts) * 1.0 if pool.labels else similarities(texts.tolist())
    np.fill_diagonal(inputs, -1)
    np.fill_diagonal(agree, 0)
    near = np.take_along_axis(agree, np.argsort(-inputs, kind="stable")[:, :count], axis=1).mean()
    by_chance = agree.sum() / len(texts) / (len(texts) - 1)
    best = np.sort(agree)[:, -count:].mean()
    return float((near - by_chance) / max(best - by_chance, 1e-9))
