"""The rows of a run, as they were when it took them."""

from sqlmodel import Session

from promptgrove.datasets.states import changed_between, dataset_at, states_at
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.optimizations import Optimization


def searched_dataset(session: Session, run: Optimization) -> Dataset:
    return dataset_at(session, run.dataset_id, run.rows.get("revision", 1))


def corrected_search_rows(session: Session, run: Optimization) -> set[int]:
    """By the search's own numbers, those whose cells have changed since, or that are gone."""
    then, now = searched_dataset(session, run), require(session, Dataset, run.dataset_id)
    numbers = {position: number for number, position in enumerate(run.rows["search"])}
    if then.roles["expected"] != now.roles["expected"]:
        return set(numbers.values())
    changed = [at for at in changed_between(session, now.id, then.revision) if at in numbers]
    old, new = states_at(session, then, changed), states_at(session, now, changed)
    return {
        numbers[at]
        for at in changed
        if new[at].is_deleted
        or not old[at].named(then.columns).items() <= new[at].named(now.columns).items()
    }


def tested_dataset(session: Session, run: Optimization) -> Dataset:
    """More budget moves the final test on to the rows as they are by then."""
    later = run.rows.get("test_revision")
    return dataset_at(session, run.dataset_id, later) if later else searched_dataset(session, run)


def dataset_for_more_tests(session: Session, run: Optimization) -> Dataset:
    """The present one, unless its columns, roles or split are no longer those of the search."""
    now, then = require(session, Dataset, run.dataset_id), tested_dataset(session, run)
    shapes = [each.model_dump(include={"columns", "roles", "split_seed"}) for each in (now, then)]
    return now if shapes[0] == shapes[1] else then
