"""People compare a run's baseline and winner on its test rows, without knowing which is which."""

from collections.abc import Collection
from random import SystemRandom

from sqlmodel import Session, col, select

from promptgrove.alignment.labelling.dealing import deal
from promptgrove.alignment.labelling.questions import question_of
from promptgrove.alignment.labelling.schemas import (
    BlindOutcome,
    BlindPair,
    ConfirmationView,
    PairRequest,
    PairVote,
)
from promptgrove.core.errors import ConflictError, InputError, NotFoundError
from promptgrove.core.text.formats import count
from promptgrove.datasets.rows import load_rows
from promptgrove.db.database import require
from promptgrove.db.tables.labelling import Confirmation, Preference
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.labels.preferences import outcome_of, votes_in
from promptgrove.optimizations.schemas import FinalTest
from promptgrove.optimizations.snapshots import (
    tested_dataset,
)
from promptgrove.runs.results import Result, load_results
from promptgrove.stats.preferences import TEST
from promptgrove.workspace.folder import Workspace


def start_confirmation(workspace: Workspace, optimization_id: int) -> ConfirmationView:
    """A winner has one confirmation, since trying again until it wins would prove nothing."""
    with workspace.db.write() as session:
        run = require(session, Optimization, optimization_id, lock=True)
        if run.result is None:
            raise ConflictError("This run has no winner yet. Wait for it to finish.")
        test = FinalTest.model_validate(run.result)
        if test.best_id == 0:
            raise InputError("The run kept the baseline, so there is nothing to compare.")
        earlier = select(Confirmation).filter_by(optimization_id=run.id, candidate_id=test.best_id)
        stored = session.exec(earlier).first() or _draw_pairs(session, run, test)
        session.add(stored)
        session.flush()
        return _view(session, stored)


def list_confirmations(
    workspace: Workspace, dataset_id: int | None, optimization_id: int | None
) -> list[ConfirmationView]:
    """Newest first."""
    filters = {"dataset_id": dataset_id, "optimization_id": optimization_id}
    query = select(Confirmation).filter_by(**{k: v for k, v in filters.items() if v is not None})
    with workspace.db.read() as session:
        found = session.exec(query.order_by(col(Confirmation.id).desc())).all()
        return [_view(session, stored) for stored in found]


def get_confirmation(workspace: Workspace, confirmation_id: int) -> ConfirmationView:
    with workspace.db.read() as session:
        return _view(session, require(session, Confirmation, confirmation_id))


def next_pairs(workspace: Workspace, confirmation_id: int, asked: PairRequest) -> list[BlindPair]:
    with workspace.db.write() as session:
        stored = require(session, Confirmation, confirmation_id, lock=True)
        votes = votes_in(session, stored)
        if outcome_of(stored, votes):
            return []
        taken = {*(vote.pair for vote in votes), *asked.held}
        numbers = [number for number in range(len(stored.pairs)) if number not in taken]
        if asked.author:
            numbers = deal(session, stored.id, numbers, asked.author, asked)
        dataset = tested_dataset(session, require(session, Optimization, stored.optimization_id))
        pairs = []
        for number in numbers[: asked.count]:
            a, b = (require(session, Output, output_id) for output_id in stored.pairs[number][:2])
            question = question_of(dataset, load_rows(session, dataset, [a.position])[0])
            sides = {"a": a.text, "b": b.text, "a_trace": a.trace, "b_trace": b.trace}
            pairs.append(BlindPair(**vars(question), number=number, **sides))
        return pairs


def prefer(
    workspace: Workspace, confirmation_id: int, number: int, vote: PairVote
) -> ConfirmationView:
    """Every vote is kept, and none changes a verdict that has been shown."""
    with workspace.db.write() as session:
        stored, earlier = _pair(session, confirmation_id, number, vote.author)
        is_over = outcome_of(stored, votes_in(session, stored)) is not None
        own = earlier or Preference(
            confirmation_id=stored.id, pair=number, author=vote.author, gain=0, late=is_over
        )
        if own.late == is_over:
            for_a = {"a": 1, "b": -1, "equal": 0}[vote.choice]
            own.gain = for_a if stored.pairs[number][2] else -for_a
            session.add(own)
        return _view(session, stored)


def undo_preference(
    workspace: Workspace, confirmation_id: int, number: int, author: str
) -> ConfirmationView:
    with workspace.db.write() as session:
        stored, earlier = _pair(session, confirmation_id, number, author)
        if _view(session, stored).outcome:
            raise ConflictError("The result has been shown, so the votes can no longer change.")
        if earlier:
            session.delete(earlier)
        return _view(session, stored)


def _draw_pairs(session: Session, run: Optimization, test: FinalTest) -> Confirmation:
    positions: list[int] = run.rows["test"]
    baseline, winner = (_outputs(session, run, c, positions) for c in (0, test.best_id))
    both = [(baseline[p], winner[p]) for p in positions if p in baseline and p in winner]
    differing = [(old, new) for old, new in both if old.digest != new.digest]
    dataset = tested_dataset(session, run)
    rows = load_rows(session, dataset, [old.position for old, _ in differing])
    # Rows that repeat an input and its outputs would count one opinion several times.
    distinct = {
        (*question_of(dataset, row).inputs.values(), old.digest, new.digest): (old.id, new.id)
        for row, (old, new) in zip(rows, differing, strict=True)
    }
    if len(distinct) < TEST.fewest_trials:
        raise InputError(
            f"The two prompts' outputs differ on {count(len(distinct), 'test row')}, and a "
            f"verdict takes at least {TEST.fewest_trials}. Run the optimizer with more test rows."
        )
    rng = SystemRandom()
    pairs = [
        (new, old, True) if rng.random() < 0.5 else (old, new, False)
        for old, new in rng.sample(list(distinct.values()), len(distinct))
    ]
    return Confirmation(
        dataset_id=run.dataset_id,
        optimization_id=run.id,
        candidate_id=test.best_id,
        judged_better=test.verdict == "better",
        identical=len(both) - len(differing),
        pairs=pairs,
    )


def _outputs(
    session: Session, run: Optimization, candidate_id: int, positions: Collection[int]
) -> dict[int, Result]:
    query = select(Version.id).filter_by(optimization_id=run.id, candidate_id=candidate_id)
    results = load_results(
        session,
        session.exec(query).one(),
        positions,
        characters=1,
        dataset=tested_dataset(session, run),
    )
    return {r.position: r for r in results.values() if r.digest}


def _pair(
    session: Session, confirmation_id: int, number: int, author: str
) -> tuple[Confirmation, Preference | None]:
    stored = require(session, Confirmation, confirmation_id, lock=True)
    if number >= len(stored.pairs):
        raise NotFoundError(f"Confirmation {confirmation_id} has no pair {number}.")
    query = select(Preference).filter_by(confirmation_id=stored.id, pair=number, author=author)
    return stored, session.exec(query).first()


def _view(session: Session, stored: Confirmation) -> ConfirmationView:
    votes = votes_in(session, stored)
    outcome = outcome_of(stored, votes)
    return ConfirmationView.model_validate(
        stored.model_dump(exclude={"pairs"})
        | {
            "pairs": len(stored.pairs),
            "answered": len({vote.pair for vote in votes if not vote.late}),
            "votes": len(votes),
            "late": sum(vote.late for vote in votes),
            "fewest": TEST.fewest_trials,
            "outcome": outcome and BlindOutcome.model_validate(outcome),
        }
    )
