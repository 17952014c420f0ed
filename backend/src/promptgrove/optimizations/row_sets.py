"""Which rows a run searches on, and which it keeps for its final test."""

from collections.abc import Mapping
from random import Random
from statistics import fmean

from sqlmodel import Session

from promptgrove.core.cases import is_generated
from promptgrove.core.conversations import calls_for
from promptgrove.core.errors import InputError
from promptgrove.datasets.rows import Row, load_rows, pages, positions_on_side
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.optimizations.problem import columns_read
from promptgrove.optimizations.schemas import (
    OptimizeOptions,
    RowSets,
)

MOST_SEARCH_ROWS = 5000  # a search gains nothing from rows that its budget cannot reach
MOST_ROWS_CHECKED_FOR_TWINS = 20_000
CALLS_PER_DEFAULT_TEST_ROW = 6
TURNS_MARGIN = 1.05  # the rows that a search runs may be longer than the average


def choose_rows(
    session: Session, dataset: Dataset, starts: list[Version], options: OptimizeOptions
) -> RowSets:
    used = columns_read(dataset, starts)
    if not used:
        raise InputError("The prompt uses no column, so it is the same on every row. Add one.")
    all_test = positions_on_side(session, dataset, test=True)
    search = positions_on_side(session, dataset, test=False)
    if options.use_rows != "all":
        search = _of_origin(session, dataset, search, generated=options.use_rows == "generated")
        if not search:
            raise InputError(
                f'use_rows is "{options.use_rows}", and no search row is of that kind.'
            )
    if options.use_rows == "stored":
        all_test = _of_origin(session, dataset, all_test, generated=False)
    if not all_test:
        raise InputError(
            "The dataset has no test rows, so no gain could be proved. "
            'Mark some rows "test" in its split column, or import it without that column.'
        )
    # The dataset's seed, not the run's: another run then meets the same test rows.
    Random(dataset.split_seed).shuffle(all_test)
    search = sorted(Random(options.seed).sample(search, min(len(search), MOST_SEARCH_ROWS)))
    search_rows = load_rows(session, dataset, search)
    column = dataset.roles.get("conversation")

    def turns(row: Row) -> int:
        return calls_for(row.cells[column]) if column in used else 1

    lengths = [turns(row) for row in search_rows] or [1]
    calls_per_row = min(fmean(lengths) * TURNS_MARGIN, max(lengths))
    affordable = int(options.max_calls / calls_per_row) // CALLS_PER_DEFAULT_TEST_ROW
    wanted = options.test_rows or max(1, affordable)

    # Rows that send the same request get the same reply, so they are one piece of evidence.
    checked = load_rows(session, dataset, all_test[: max(wanted, MOST_ROWS_CHECKED_FOR_TWINS)])
    held_out = {as_seen(row.cells, used): row for row in checked}
    test = list(held_out.values())[:wanted]
    return RowSets(
        # A file's own split may put one input on both sides, and the search must not see it.
        search=[row.position for row in search_rows if as_seen(row.cells, used) not in held_out],
        test=[row.position for row in test],
        extra_test_calls=sum(turns(row) - 1 for row in test),
        calls_per_row=calls_per_row,
    )


def as_seen(cells: Mapping[str, str], columns: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(cells[column].casefold().split()) for column in columns)


def _of_origin(
    session: Session, dataset: Dataset, positions: list[int], *, generated: bool
) -> list[int]:
    rows = (row for page in pages(positions) for row in load_rows(session, dataset, page))
    return [row.position for row in rows if is_generated(row.cells) == generated]
