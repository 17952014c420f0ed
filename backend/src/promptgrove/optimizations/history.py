"""What a run has stored: its search, every verdict, and what people made of each winner."""

from sqlmodel import Session, select

from promptgrove.db.tables.labelling import Confirmation
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.labels.preferences import outcome_of, votes_in
from promptgrove.optimizations.schemas import EarlierResult, FinalTest, PeoplesVerdict, RunVerdict
from promptgrove.optimizer.state import SearchState


def earlier_results(stored: Optimization) -> list[EarlierResult]:
    return [EarlierResult.model_validate(result) for result in stored.earlier]


def verdicts_of(session: Session, stored: Optimization) -> list[RunVerdict]:
    """Oldest first."""
    tests = [(result.test, result.max_calls) for result in earlier_results(stored)]
    if stored.result:
        latest = FinalTest.model_validate(stored.result)
        tests.append((latest, stored.setup["options"]["max_calls"]))
    people = _peoples_verdicts(session, stored.id) if tests else {}
    return [
        RunVerdict(number=number, test=test, max_calls=calls, people=people.get(test.best_id))
        for number, (test, calls) in enumerate(tests, 1)
    ]


def _peoples_verdicts(session: Session, optimization_id: int) -> dict[int, PeoplesVerdict]:
    """By candidate. A comparison that is still going stays blind, and is left out."""
    found = {}
    for blind in session.exec(
        select(Confirmation).filter_by(optimization_id=optimization_id)
    ).all():
        if outcome := outcome_of(blind, votes_in(session, blind)):
            found[blind.candidate_id] = PeoplesVerdict.model_validate(outcome)
    return found


def load_state(stored: Optimization) -> SearchState | None:
    return SearchState.model_validate_json(stored.state) if stored.state else None
