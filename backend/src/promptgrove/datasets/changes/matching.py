"""Sets a file's rows against a dataset's, as far as their columns and roles allow."""

from promptgrove.core.data.row_matching import ROUGHLY_ALIKE, Matching, id_place
from promptgrove.core.data.splits import input_columns
from promptgrove.datasets.drafts import Cells, Draft, relaid
from promptgrove.datasets.states import State
from promptgrove.db.tables.datasets import Dataset


def match_rows(
    matching: Matching,
    dataset: Dataset,
    draft: Draft,
    states: dict[int, State],
    in_file: dict[int, Cells | None],
    columns: list[str],
    *,
    is_whole: bool,
) -> dict[int, int]:
    """By index in the file, the position of the stored row. `states` are those still free."""
    if not states or len(matching.found) == len(matching.incoming):
        return matching.found
    old, new = (input_columns(d.columns, d.roles) for d in (Draft.of(dataset), draft))
    stored_as = {name: name for name in columns if name in dataset.columns}
    gone = [name for name in dataset.columns if name in old and name not in draft.columns]
    come = [name for name in columns if name in new and name not in dataset.columns]
    if len(gone) == len(come):  # they have been renamed
        stored_as |= dict(zip(come, gone, strict=True))
    sources = [stored_as.get(name, "") for name in columns]
    laid_out = relaid([state.cells for state in states.values()], dataset.columns, sources)
    forms = dict(zip(states, laid_out, strict=True))

    # Rows that the file had come first, as it had them. Then their edits, and deleted rows.
    first = [at for at in sorted(states) if in_file.get(at, not states[at].is_deleted)]
    had = set(first)
    rest = (in_file.keys() & states.keys()) | (states.keys() - had)
    matching.owners = [*first, *sorted(rest, key=lambda at: (states[at].is_deleted, at))]
    matching.stored = [
        [held.get(name, "") for name in sources] if (held := in_file.get(at)) else forms[at]
        for at in first
    ] + [forms[at] for at in matching.owners[len(first) :]]

    shared = [place for place, name in enumerate(columns) if name in stored_as]
    inputs = [p for p in shared if columns[p] in new] or [p for p in shared if columns[p] in old]
    key = id_place(columns, matching.incoming, shared)
    matching.by(shared)
    if key is not None:
        matching.by([key, *inputs])
    is_whole = is_whole or len(matching.found) > dataset.live_count / 2
    # A further batch may well bring other outputs for the same inputs.
    output = [p for p in shared if columns[p] == draft.roles.output and not is_whole]
    renumbered = matching.by([*inputs, *output])
    is_whole = is_whole or len(matching.found) > dataset.live_count / 2
    if key is not None and not renumbered:
        # Its ids may also start at 1 again.
        matching.by(
            [key],
            lambda form, index: (
                is_whole or (not output and matching.likeness(inputs, form, index) >= ROUGHLY_ALIKE)
            ),
        )
    elif is_whole and inputs:
        matching.by_likeness(inputs, had)
    return matching.found
