"""Changes as people are shown them, before they apply and in the history."""

from collections.abc import Mapping
from os.path import commonprefix

from promptgrove.core.data.splits import input_columns
from promptgrove.core.prompting.media import untagged
from promptgrove.core.text.excerpts import shorten
from promptgrove.datasets.changes.schemas import CellChange, RowChange
from promptgrove.datasets.drafts import Change, Draft, Kind

ROWS_SHOWN = 50  # of each kind
CHARACTERS_SHOWN = 400
CONTEXT = 80  # characters ahead of the first difference in a long cell


def shape_changes(old: Draft, new: Draft) -> list[str]:
    changes = [f'column "{name}" added' for name in new.columns if name not in old.columns]
    changes += [f'column "{name}" removed' for name in old.columns if name not in new.columns]
    for role, now in new.roles.model_dump().items():
        if now != getattr(old.roles, role):
            names = ", ".join(f'"{name}"' for name in (now if isinstance(now, list) else [now]))
            changes.append(f"{role} set to {names}" if now else f"{role} set to no column")
    return changes + ([f"seed set to {new.seed}"] if new.seed != old.seed else [])


def added_row(shape: Draft, row: list[str], position: int | None = None) -> RowChange:
    cells = shape.named(row)
    return RowChange(
        kind="added", position=position, input=_input(shape, cells), cells=_differences({}, cells)
    )


def changed_row(shape: Draft, old_columns: list[str], change: Change, kind: Kind) -> RowChange:
    old, new = change.before.named(old_columns), shape.named(change.row)
    before, after = (old, dict.fromkeys(old, "")) if kind == "deleted" else (old, new)
    return RowChange(
        kind=kind,
        position=change.before.position,
        input=_input(shape, new),
        cells=_differences({} if kind == "restored" else before, after),
    )


def _input(shape: Draft, cells: Mapping[str, str]) -> str:
    texts = (untagged(cells.get(name, "")) for name in input_columns(shape.columns, shape.roles))
    return shorten(" · ".join(text[:CHARACTERS_SHOWN] for text in texts if text), CHARACTERS_SHOWN)


def _differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[CellChange]:
    changes = []
    for name, new in after.items():
        if (old := before.get(name, "")) != new:
            same = len(commonprefix([old, new]))  # noqa: RUF071 (these are no paths)
            start = same - CONTEXT if same > CHARACTERS_SHOWN - CONTEXT else 0
            changes.append(CellChange(column=name, before=_cut(old, start), after=_cut(new, start)))
    return changes


def _cut(text: str, start: int) -> str:
    """Spacing stays, since it may be all that differs."""
    end = start + CHARACTERS_SHOWN
    return "…" * bool(start) + text[start:end] + "…" * (len(text) > end)
