"""Each version's means and counts, and its verdict against the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from promptgrove.datasets.row_arrays import first_twins
from promptgrove.db.arrays import Flags, Floats
from promptgrove.jobs.service import active_jobs
from promptgrove.prompts.service import version_name
from promptgrove.runs.arrays import VersionArrays, any_by_row
from promptgrove.runs.field_rates import field_rates
from promptgrove.runs.schemas import Change, EvaluatorSummary, VersionSummary
from promptgrove.runs.sheet import Sheet
from promptgrove.stats.paired import Verdict
from promptgrove.verdicts.decision import decide
from promptgrove.verdicts.edits import edit_caveats
from promptgrove.verdicts.fates import mean_by_row, mean_of_known
from promptgrove.verdicts.looks import look_at, record_look
from promptgrove.verdicts.pairs import Copies, pair
from promptgrove.verdicts.seen import ALL_ROWS_SEEN, unseen_rows


@dataclass(frozen=True)
class _Mean:
    scored: int
    rows: Flags  # that the figures are of
    score: float | None
    pass_rate: float | None


def summarise(sheet: Sheet) -> list[VersionSummary]:
    by_evaluator = [_means(sheet, index) for index in range(len(sheet.scorers))]
    return [
        _summary(sheet, arrays, overall, own)
        for arrays, overall, *own in zip(sheet.arrays, _means(sheet), *by_evaluator, strict=True)
    ]


def _means(sheet: Sheet, index: int | None = None) -> list[_Mean]:
    """By version, of all evaluators or of one. Means side by side come from the same rows."""
    scores = [a.score if index is None else a.fates_by(index).row_scores for a in sheet.arrays]
    scored = [sheet.on_side & ~np.isnan(own) for own in scores]
    has_mean = [
        rows.any() and not sheet.is_skewed(arrays, None if index is None else [index])
        for arrays, rows in zip(sheet.arrays, scored, strict=True)
    ]
    shared = np.all([rows for rows, has in zip(scored, has_mean, strict=True) if has], axis=0)
    means = []
    for arrays, score, own, has in zip(sheet.arrays, scores, scored, has_mean, strict=True):
        rows = own & shared & has
        passed = mean_by_row(arrays.passed if index is None else arrays.passed_by(index))
        means.append(
            _Mean(own.sum(), rows, mean_of_known(score[rows]), mean_of_known(passed[rows]))
        )
    return means


def _summary(
    sheet: Sheet, arrays: VersionArrays, overall: _Mean, by_evaluator: Sequence[_Mean]
) -> VersionSummary:
    rows, outputs = sheet.on_side, arrays.outputs
    cost, latency = cost_and_latency(arrays, rows)
    return VersionSummary(
        version_id=arrays.version.id,
        name=version_name(arrays.version),
        rows=rows.sum(),
        scored=overall.scored,
        shared=overall.rows.sum(),
        errors=arrays.errors[rows].sum(),
        not_run=arrays.not_run[rows].sum(),
        unscored=arrays.awaiting(range(len(sheet.scorers)))[rows].sum(),
        score=overall.score,
        pass_rate=overall.pass_rate,
        evaluators=[
            EvaluatorSummary(
                evaluator_id=scorer.id,
                name=scorer.name,
                weight=scorer.weight,
                scored=own.scored,
                score=own.score,
                pass_rate=own.pass_rate,
                fields=field_rates(sheet.db, arrays, index, own.rows),
            )
            for index, (scorer, own) in enumerate(zip(arrays.scorers, by_evaluator, strict=True))
        ],
        model=(arrays.version.model or {}).get("name"),
        cost=cost,
        latency=latency,
        thumbs_up=any_by_row(sheet.thumbs.on(outputs, up=True))[rows].sum(),
        thumbs_down=any_by_row(sheet.thumbs.on(outputs, up=False))[rows].sum(),
        change=None if arrays is sheet.baseline else _change(sheet, arrays, overall.rows),
    )


def cost_and_latency(arrays: VersionArrays, rows: Flags) -> tuple[float | None, float | None]:
    """Means for an output. The cost is unknown if that of any reply is."""
    outputs = arrays.outputs
    costs = outputs.cost[rows][outputs.digest[rows] != 0]
    cost = None if np.isnan(costs).any() else mean_of_known(costs)
    return cost, mean_of_known(outputs.latency[rows])


def _change(sheet: Sheet, arrays: VersionArrays, shared: Flags) -> Change:
    gain: Floats = sheet.gain(arrays)
    verdict, sentence = _verdict(sheet, arrays)
    return Change(
        rows=np.count_nonzero(~np.isnan(gain[sheet.on_side])),
        difference=mean_of_known(gain[shared]),
        improved=(gain[sheet.on_side] > 0).sum(),
        regressed=(gain[sheet.on_side] < 0).sum(),
        verdict=verdict,
        sentence=sentence,
    )


def _verdict(sheet: Sheet, arrays: VersionArrays) -> tuple[Verdict, str]:
    """On the rows that a comparison of the two would take, as far as both have been run."""
    sides = sheet.baseline, arrays
    baseline, challenger = (side.version for side in sides)
    if waiting := [version_name(side.version) for side in sides if sheet.is_skewed(side)]:
        return "not_established", f"Outputs of {' and '.join(waiting)} have yet to be scored."
    # A gain on the rows that a prompt may have been fitted to proves nothing.
    is_unseen = unseen_rows(sheet.db, sheet.dataset, (baseline, challenger))
    if not (is_unseen & sheet.is_live).any():
        return "not_established", ALL_ROWS_SEEN
    test_rows_only = not is_unseen.all()
    repeats = min(baseline.repeats, challenger.repeats)
    ran = np.all([side.outputs.id[:, :repeats] for side in sides], axis=(0, 2))
    eligible = is_unseen if test_rows_only else sheet.on_side | ~sheet.is_live
    rows = np.flatnonzero(ran & eligible)
    edits = edit_caveats(sheet.db, sheet.dataset, rows + 1, eligible)
    before, after = (side.fates.part(rows, repeats) for side in sides)
    copies = Copies(first_twins(sheet.db, sheet.dataset)).among(rows, before, after)
    pairs, names = pair(before, after)[~copies], (version_name(challenger), version_name(baseline))
    look = look_at(
        sheet.db, sheet.dataset, baseline, challenger, rows + 1, by_hand=not test_rows_only
    )
    decision = decide(pairs, alpha_for_better=look.alpha())
    with sheet.db.read() as session:
        is_growing = bool(active_jobs(session, sheet.dataset.id))
    # Whoever reads a verdict here has looked at the rows, as much as by a comparison.
    if decision.rows and not is_growing:
        record_look(sheet.db, look, decision.verdict)
    sentence = "On test rows only, " * test_rows_only + decision.sentence(*names)
    if decision.verdict == "not_established" and decision.p_value < 0.05:
        sentence = " ".join([sentence, *look.caveats()])
    return decision.verdict, " ".join([sentence, *edits])
