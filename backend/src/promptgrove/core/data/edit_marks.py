"""Knowing whether a result still fits its row, without keeping a copy of what it was made from.

A row has a mark for each cell that differs from the row's first form, and its dataset has one for
each such role. A result stores the marks of what it read, combined: its basis. It holds whenever
the row gives that basis, so it comes back when an edit is undone. An unedited row's basis is 0.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import Any

from promptgrove.core.text.digests import text_digest

Edits = Mapping[str, int]

_ROLE = "\0"  # no column's name holds it


def after_change(
    edits: Edits, before: Mapping[str, Any], after: Mapping[str, Any], names: Iterable[str]
) -> Edits:
    """The marks once these names' values `before` have become those `after`. A blank is as none."""
    for name in names:
        (edits,) = after_changes(name, [(edits, before.get(name) or "", after.get(name) or "")])
    return edits


def after_changes(name: str, rows: Iterable[tuple[Edits | None, Any, Any]]) -> Iterator[Edits]:
    """For one name in many rows, each given as its marks, its old value and its new one."""
    digests: dict[str, int] = {}
    for edits, old, new in rows:
        # The marks of the values in between cancel, whichever way the cell has come.
        mark = edits.get(name, 0) if edits else 0
        for text in (str(old), str(new)):
            if (digest := digests.get(text)) is None:
                digest = digests[text] = text_digest(f"{name}\0{text}")
            mark ^= digest
        marks = {**edits, name: mark} if edits else {name: mark}
        if not mark:
            del marks[name]
        yield marks


def of_roles(edits: Edits) -> Edits:
    """Under names that can stand beside a row's own."""
    return {_ROLE + role: mark for role, mark in edits.items()}


@dataclass(frozen=True)
class Reads:
    """The cells and the roles that a result depends on."""

    columns: frozenset[str] | None = frozenset()  # in lower case; None stands for all
    roles: frozenset[str] = frozenset()

    @classmethod
    def of(cls, names: Iterable[str], roles: Iterable[str] = ()) -> "Reads":
        """`names` are as templates write them, so "order.total" may lie inside "order"."""
        paths = [name.casefold().split(".") for name in names]
        columns = {".".join(path[: end + 1]) for path in paths for end in range(len(path))}
        return cls(frozenset(columns), frozenset(roles))

    def covers(self, name: str) -> bool:
        if name.startswith(_ROLE):
            return name[1:] in self.roles
        return self.columns is None or name.casefold() in self.columns

    def basis(self, edits: Edits) -> int:
        if not edits:
            return 0
        return reduce(xor, (mark for name, mark in edits.items() if self.covers(name)), 0)
