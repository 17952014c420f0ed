"""Compared rows, read back with their texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Executable, func
from sqlmodel import Session, SQLModel, col, select

from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.results import ComparedRowView, RowPage, RowQuery, Standing
from promptgrove.datasets.bases import edits_of, version_reads
from promptgrove.datasets.rows import PAGE_ROWS, among, load_rows
from promptgrove.db.arrays import ids_found
from promptgrove.db.database import Database, require
from promptgrove.db.tables.comparisons import ComparedRow
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.cases import input_text
from promptgrove.evaluators.reads import evaluator_reads
from promptgrove.runs.arrays import version_arrays

_RECORDS = select(*SQLModel.metadata.tables["compared_row"].columns)

_ORDERS: dict[str, list[Any]] = {
    "order": [],
    "improved": [col(ComparedRow.gain).desc().nulls_last()],
    "regressed": [col(ComparedRow.gain).asc().nulls_last()],
}


def standing_of(database: Database, comparison_id: int) -> Standing:
    query = select(ComparedRow.outcome, func.count()).filter_by(comparison_id=comparison_id)
    with database.read() as session:
        counts = defaultdict(int, session.exec(query.group_by(ComparedRow.outcome)).all())
    return Standing(
        wins=counts["win"],
        losses=counts["loss"],
        ties=counts["tie"],
        errors=counts["error"],
        duplicates=counts["duplicate"],
        unscored=counts["unscored"],
    )


def first_error(database: Database, comparison_id: int) -> str | None:
    query = select(ComparedRow.error).filter_by(comparison_id=comparison_id)
    query = query.where(col(ComparedRow.error).is_not(None))
    with database.read() as session:
        return session.exec(query.order_by(col(ComparedRow.number)).limit(1)).first()


def reused_in(database: Database, comparison_id: int, plan: Plan, since: int) -> int:
    """The compared replies that no model or agent was asked for after the output `since`."""
    compared = select(ComparedRow.position).filter_by(comparison_id=comparison_id)
    cells, reused = (ids_found(database, compared) - 1, slice(plan.setup.repeats)), 0
    later = select(Output.id).where(col(Output.id) > since, ~col(Output.replayed))
    paid_for = ids_found(database, later)
    for version in (each for each in plan.versions if each.output_column is None):
        outputs = version_arrays(database, plan.dataset, version, []).outputs
        reused += int(((outputs.digest[cells] != 0) & ~np.isin(outputs.id[cells], paid_for)).sum())
    return reused


def row_page(database: Database, comparison_id: int, plan: Plan, query: RowQuery) -> RowPage:
    wanted = query.model_dump(include={"outcome", "category"}, exclude_none=True)
    found = _RECORDS.filter_by(comparison_id=comparison_id, **wanted)
    ordered = found.order_by(*_ORDERS[query.sort], col(ComparedRow.number))
    with database.read() as session:
        total = session.exec(select(func.count()).select_from(found.subquery())).one()
        records = _records(session, ordered.offset(query.offset).limit(query.limit))
        return RowPage(total=total, rows=_views(session, plan, records, query.characters))


def all_rows(database: Database, comparison_id: int, plan: Plan) -> Iterator[ComparedRowView]:
    """In order, with whole texts, a page at a time."""
    own = _RECORDS.filter_by(comparison_id=comparison_id)
    last = 0
    while True:
        following = own.where(col(ComparedRow.number) > last).order_by(col(ComparedRow.number))
        with database.read() as session:
            views = _views(session, plan, _records(session, following.limit(PAGE_ROWS)), None)
        if not views:
            return
        yield from views
        last = views[-1].number


def _records(session: Session, query: Executable) -> list[dict[str, Any]]:
    found = session.connection().execute(query)
    names = list(found.keys())
    return [dict(zip(names, values, strict=True)) for values in found.all()]


def _views(
    session: Session, plan: Plan, records: Sequence[dict[str, Any]], characters: int | None
) -> list[ComparedRowView]:
    positions = [record["position"] for record in records]
    rows = load_rows(session, plan.dataset, positions)
    before, after = (
        _outputs(session, plan, version.id, sides, characters)
        for version, sides in (
            (plan.baseline, {record["position"]: record["baseline"] for record in records}),
            (plan.challenger, {record["position"]: record["challenger"] for record in records}),
        )
    )
    views = []
    for record, row in zip(records, rows, strict=True):
        view = ComparedRowView.model_validate(
            record
            | {
                "input": input_text(plan.dataset, row.cells),
                "expected": row.expected,
                "baseline": before[row.position],
                "challenger": after[row.position],
                "judgement": next(iter(record["judgements"]), None),
                "shortened": False,
            }
        )
        views.append(_shortened(view, characters) if characters else view)
    return views


def _outputs(
    session: Session,
    plan: Plan,
    version_id: int,
    sides: dict[int, dict[str, Any]],
    characters: int | None,
) -> dict[int, dict[str, Any]]:
    """By position, the very outputs that were compared, even if others have replaced them."""
    names = {scorer.version_id: scorer.name for scorer in plan.setup.scorers}
    alone, edits = len(names) == 1, edits_of(session, plan.dataset, sides)
    reads = version_reads(plan.dataset, require(session, Version, version_id))
    read_by = {
        s.version_id: evaluator_reads(plan.dataset, s.definition) for s in plan.setup.scorers
    }
    wanted = col(Output.version_id) == version_id, among(col(Output.position), sides)
    fields = [getattr(Output, name) for name in ("id", "position", "repeat", "digest", "error")]
    # One character more than is shown tells that the text goes on.
    fields.append(func.substr(Output.text, 1, characters + 1) if characters else Output.text)
    fields += [
        col(Output.basis),
        col(Score.basis),
        col(Score.evaluator_version_id),
        func.coalesce(Score.error, Score.feedback),
    ]
    query = select(*fields).outerjoin(Score).where(*wanted).order_by(col(Output.id), col(Score.id))
    outputs = {
        position: {
            "output_id": None,
            "text": "",
            "error": None,
            "feedback": "",
            "score": s["score"],
        }
        for position, s in sides.items()
    }
    said: defaultdict[int, dict[str, str]] = defaultdict(dict)
    found = session.connection().execute(query).all()
    for (
        output_id,
        position,
        repeat,
        digest,
        error,
        text,
        basis,
        scored_on,
        scored_by,
        reasons,
    ) in found:
        side, own = sides[position], edits[position]
        if (repeat, digest, basis) == (side["repeat"], side["digest"], reads.basis(own)):
            if (name := names.get(scored_by)) and scored_on == read_by[scored_by].basis(own):
                said[output_id][name] = reasons and (reasons if alone else f"{name}: {reasons}")
            feedback = "\n".join(filter(None, said[output_id].values()))
            outputs[position].update(output_id=output_id, text=text, error=error, feedback=feedback)
    return outputs


def _shortened(view: ComparedRowView, characters: int) -> ComparedRowView:
    texts: list[tuple[object, str]] = [(view, "input"), (view, "expected")]
    texts += [(s, name) for s in (view.baseline, view.challenger) for name in ("text", "feedback")]
    if judgement := view.judgement:
        texts += [(judgement.baseline_first, "reason"), (judgement.challenger_first, "reason")]
    for holder, name in texts:
        if len(text := getattr(holder, name) or "") > characters:
            setattr(holder, name, text[:characters])
            view.shortened = True
    return view
