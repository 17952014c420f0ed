"""What a revision is to do to a dataset, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from promptgrove.core.data.roles import Roles
from promptgrove.datasets.states import State
from promptgrove.db.tables.datasets import Dataset, Shape

Cells = dict[str, str]
Kind = Literal["changed", "deleted", "restored"]


class Change(NamedTuple):
    """What is to become of a stored row."""

    before: State
    row: list[str]  # under the draft's columns
    is_deleted: bool = False
    is_test: bool | None = None  # by default it keeps its side


@dataclass
class Draft:
    columns: list[str]
    roles: Roles
    seed: int
    changes: list[Change] = field(default_factory=list)
    added: list[list[str]] = field(default_factory=list)
    for_search: bool = False  # none of the added rows may be a test row

    @classmethod
    def of(cls, dataset: Shape) -> "Draft":
        return cls(list(dataset.columns), Roles.model_validate(dataset.roles), dataset.split_seed)

    def reshapes(self, dataset: Dataset) -> bool:
        now = Draft.of(dataset)
        return (self.columns, self.roles, self.seed) != (now.columns, now.roles, now.seed)

    def change(
        self, before: State, cells: Cells, is_deleted: bool = False, is_test: bool | None = None
    ) -> None:
        row = [cells.get(name, "") for name in self.columns]
        self.changes.append(Change(before, row, is_deleted, is_test))

    def named(self, row: list[str]) -> Cells:
        return dict(zip(self.columns, row, strict=False))

    def kinds(self, old_columns: list[str]) -> list[Kind | None]:
        """Of each change. Losing a column is no change of a row's own."""
        olds = relaid([change.before.cells for change in self.changes], old_columns, self.columns)
        return [
            ("deleted" if is_deleted else "restored")
            if is_deleted != before.is_deleted
            else ("changed" if row != old and not is_deleted else None)
            for (before, row, is_deleted, _), old in zip(self.changes, olds, strict=True)
        ]


def relaid(rows: Sequence[list[str]], old: list[str], new: list[str]) -> Sequence[list[str]]:
    """Rows under the `new` columns. One that is older than a column lacks a cell for it."""
    if set(map(len, rows)) - {len(old)}:
        rows = [(row + [""] * len(old))[: len(old)] for row in rows]
    if new[: len(old)] == old:
        blanks = [""] * (len(new) - len(old))
        return [row + blanks for row in rows] if blanks else rows
    places = [old.index(name) if name in old else None for name in new]
    return [["" if place is None else row[place] for place in places] for row in rows]
