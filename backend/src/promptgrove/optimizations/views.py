"""A run as the page and the command line show it."""

from collections import Counter
from collections.abc import Collection
from math import inf
from typing import get_args

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from promptgrove.core.errors import NotFoundError
from promptgrove.core.prompting.outline import nearest_text, solved_text
from promptgrove.db.database import require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.jobs.service import job_view, run_and_job
from promptgrove.labels.schemas import LabelWithText
from promptgrove.llm.budget import Spend
from promptgrove.optimizations.account import notices_of, shorter_prompt
from promptgrove.optimizations.added_cases import search_rows
from promptgrove.optimizations.history import load_state, verdicts_of
from promptgrove.optimizations.problem import columns_read
from promptgrove.optimizations.schemas import (
    CandidateDetail,
    CandidateView,
    EndingCap,
    FinalTest,
    Grid,
    OptimizationSummary,
    OptimizationView,
    OptimizeOptions,
    RowRead,
    RowSets,
    Setup,
)
from promptgrove.optimizations.snapshots import dataset_for_more_tests, searched_dataset
from promptgrove.optimizer.explanation import explain
from promptgrove.optimizer.state import Candidate, Example, SearchState, StopReason
from promptgrove.workspace.folder import Workspace

MOST_GRID_ROWS = 120

ENDINGS: dict[StopReason, str] = {
    "max_calls": "The search used up its calls.",
    "max_rounds": "The search reached its cap on rounds.",
    "max_reflections": "The search reached its cap on reflections.",
    "budget": "The search reached its cap on tokens or money.",
    "plateau": "The score stopped rising.",
    "perfect": "A prompt got a perfect score on the search rows.",
    "exhausted": "The search rows had nothing more to teach.",
}


def list_optimizations(
    workspace: Workspace, dataset_id: int | None = None
) -> list[OptimizationSummary]:
    """Newest first."""
    heavy = (defer(getattr(Optimization, name)) for name in ("state", "rows"))
    query = select(Optimization, Job).join(Job).options(*heavy)
    if dataset_id is not None:
        query = query.where(Optimization.dataset_id == dataset_id)
    with workspace.db.read() as session:
        found = session.exec(query.order_by(col(Optimization.id).desc()))
        return [_summary(session, stored, job) for stored, job in found.all()]


def get_optimization(workspace: Workspace, optimization_id: int) -> OptimizationView:
    with workspace.db.read() as session:
        stored, job = run_and_job(session, Optimization, optimization_id)
        summary = _summary(session, stored, job)
        versions = _versions(session, stored)
        test_count = dataset_for_more_tests(session, stored).test_count
    state = load_state(stored) or SearchState()
    shared = OptimizationView.model_fields.keys() & SearchState.model_fields.keys() - {"candidates"}
    options, reason = Setup.model_validate(stored.setup).options, state.stop_reason
    if reason == "budget" and options.max_tokens is None and options.max_cost is None:
        reason = "max_calls"  # conversations were longer than was allowed for
    return OptimizationView(
        **vars(summary),
        **{name: getattr(state, name) for name in shared},
        options=options,
        added_cases=stored.rows.get("added", []),
        search_rows=len(stored.rows["search"]),
        test_rows=len(stored.rows["test"]),
        candidates=[_candidate_view(candidate, versions) for candidate in state.candidates],
        changes=explain(state, state.best) if state.candidates else [],
        shorter=shorter_prompt(state),
        notices=notices_of(state, options, RowSets.model_validate(stored.rows)),
        ending=ENDINGS[reason] if reason else None,
        ending_cap=_ending_cap(reason, options, summary.job.spend),
        spare_test_rows=max(0, test_count - len(stored.rows["test"])),
    )


def _ending_cap(
    reason: StopReason | None, options: OptimizeOptions, spend: Spend
) -> EndingCap | None:
    if reason == "budget":
        tokens = (spend.input_tokens + spend.output_tokens) / (options.max_tokens or inf)
        money = (spend.cost or 0) / (options.max_cost or inf)
        return "max_cost" if options.max_cost and money >= tokens else "max_tokens"
    return next((cap for cap in get_args(EndingCap) if cap == reason), None)


def candidate_in(stored: Optimization, candidate_id: int) -> tuple[SearchState, Candidate]:
    state = load_state(stored) or SearchState()
    if not 0 <= candidate_id < len(state.candidates):
        raise NotFoundError(f"Run {stored.id} has no candidate {candidate_id}.")
    return state, state.candidates[candidate_id]


def get_candidate(workspace: Workspace, optimization_id: int, candidate_id: int) -> CandidateDetail:
    with workspace.db.read() as session:
        stored = require(session, Optimization, optimization_id)
        state, candidate = candidate_in(stored, candidate_id)
        candidates = state.candidates
        dataset = searched_dataset(session, stored)
        starts = [require(session, Version, version_id) for version_id in stored.setup["versions"]]
        sets = RowSets.model_validate(stored.rows)
        rows = search_rows(session, dataset, sets, candidate.shown_rows)
        sources = {state.memory.changes[index].source for index in candidate.changes}
        inherited = {note for source in sources for note in candidates[source].note_ids}
        columns = columns_read(dataset, starts)

        def solved(held: list[Example]) -> list[tuple[str, str]]:
            shown = search_rows(session, dataset, sets, [example.row for example in held])
            asked = ("\n".join(row.cells[column] for column in columns) for row in shown)
            return list(zip(asked, (example.answer for example in held), strict=True))

        def examples(own: Candidate) -> str:
            chosen = nearest_text(own.nearest_sent, solved(own.nearest)) if own.nearest else ""
            return "\n\n".join(filter(None, [solved_text(solved(own.examples)), chosen]))

        return CandidateDetail(
            **vars(_candidate_view(candidate, _versions(session, stored))),
            texts=candidate.texts,
            parent_texts=candidates[candidate.parents[0]].texts if candidate.parents else None,
            examples=examples(candidate),
            parent_examples=examples(candidates[candidate.parents[0]]) if candidate.parents else "",
            changes=explain(state, candidate),
            request=candidate.request,
            rows_read=[
                RowRead(
                    position=row.position,
                    inputs={column: row.cells[column] for column in columns},
                    expected=row.expected,
                )
                for row in rows
            ],
            notes_read=_notes(session, candidate.note_ids),
            notes_inherited=_notes(session, inherited - set(candidate.note_ids)),
        )


def get_grid(workspace: Workspace, optimization_id: int) -> Grid:
    with workspace.db.read() as session:
        stored = require(session, Optimization, optimization_id)
    state = load_state(stored) or SearchState()
    candidates = state.candidates
    runs = Counter(index for candidate in candidates for index in candidate.scores)
    # The winner's rows come first: it is born late, and may share few with the others.
    winner = state.best.scores if candidates else {}
    own = sorted(winner, key=lambda index: -runs[index])[: MOST_GRID_ROWS // 2]
    indexes = list(dict.fromkeys([*own, *(index for index, _ in runs.most_common())]))
    del indexes[MOST_GRID_ROWS:]
    positions = RowSets.model_validate(stored.rows).positions
    return Grid(
        positions=[positions[index] for index in indexes],
        scores=[[candidate.scores.get(index) for index in indexes] for candidate in candidates],
    )


def leaderboard(view: OptimizationView, top: int) -> list[CandidateView]:
    """The search's best, the next by their estimated score, and the rest of the cost front."""
    shorter = view.shorter and view.shorter.candidate_id
    measured = [candidate for candidate in view.candidates if candidate.rows]
    ranked = sorted(measured, key=lambda c: (c.id != view.best_id, -(c.score or 0), c.length))
    return ranked[:top] + [c for c in ranked[top:] if c.id in view.cost_front or c.id == shorter]


def _notes(session: Session, ids: Collection[int]) -> list[LabelWithText]:
    query = select(Annotation).where(col(Annotation.id).in_(ids)).order_by(col(Annotation.id))
    return [LabelWithText.model_validate(note) for note in session.exec(query)]


def _summary(session: Session, stored: Optimization, job: Job) -> OptimizationSummary:
    finished = job.status == "completed" and stored.result
    return OptimizationSummary(
        id=stored.id,
        dataset_id=stored.dataset_id,
        versions=stored.setup["versions"],
        job=job_view(job),
        test=FinalTest.model_validate(stored.result) if finished else None,
        verdicts=verdicts_of(session, stored),
        created_at=stored.created_at,
    )


def _versions(session: Session, stored: Optimization) -> dict[int | None, tuple[int, int | None]]:
    query = select(Version.candidate_id, Version.id, Version.number)
    found = session.exec(query.where(Version.optimization_id == stored.id))
    return {candidate_id: (version_id, number) for candidate_id, version_id, number in found}


def _candidate_view(
    candidate: Candidate, versions: dict[int | None, tuple[int, int | None]]
) -> CandidateView:
    version_id, number = versions.get(candidate.id, (None, None))
    extra = {"version_id": version_id, "version_number": number, "rows": len(candidate.scores)}
    return CandidateView.model_validate(vars(candidate) | extra)
