"""Taking a person's text out of a dataset for good: from its history and its results too.

This is the one exception to "only ever added". Records stay, so that figures and ids hold, and
lose their texts.
"""

import json
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import ColumnElement, delete, update
from sqlmodel import Session, col, select

from promptgrove.core.text.digests import text_digest
from promptgrove.datasets.changes.by_hand import set_file_rows
from promptgrove.datasets.drafts import Draft
from promptgrove.datasets.revising import revise
from promptgrove.datasets.states import pages, states_at
from promptgrove.db.database import Database
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.comparisons import ComparedRow, Comparison
from promptgrove.db.tables.datasets import Dataset, FileRow, PastRow, ShelvedLabel
from promptgrove.db.tables.downsizings import Downsizing
from promptgrove.db.tables.jobs import Call
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score

ERASED = "[erased]"
NOTE = "Erased with production calls"
SHORTEST_TELLING = 12  # characters; a shorter text, such as a label, is nobody's own
OPENING = 40  # characters by which a text is known where it may have been cut
_QUOTING = {"request", "reply", "content", "output", "feedback", "why"}  # in a search's state


def erase_rows(
    database: Database, session: Session, dataset: Dataset, positions: Collection[int]
) -> set[str]:
    """Gives the texts that went. A dataset needs a row, so its last one stays, blank."""
    states = list(states_at(session, dataset, positions).values())
    live = [state.position for state in states if not state.is_deleted]
    stays = live[:1] if len(live) == dataset.live_count else []
    draft = Draft.of(dataset)
    for state in states:
        draft.change(state, {}, is_deleted=state.position not in stays)
    revise(database, session, dataset, draft, "", NOTE)
    set_file_rows(session, dataset.id, list(positions), {})
    texts, run = set(), session.connection().execute
    for position in positions:
        own = {"dataset_id": dataset.id, "position": position}
        for past in session.exec(select(PastRow).filter_by(**own)):
            texts.update(past.cells)
            past.cells, past.category = [""] * len(past.cells), None
        for table in (Annotation, ShelvedLabel):
            run(delete(table).filter_by(**own))
        texts |= _erase_results(session, dataset, position)
    return texts


def erase_existing_outputs(
    database: Database, session: Session, dataset: Dataset, gone: Mapping[int, Mapping[str, str]]
) -> None:
    """By position, each output that is to go, with the text that takes its place in the cell."""
    draft, column = Draft.of(dataset), dataset.roles["output"]
    for state in states_at(session, dataset, gone).values():
        cells = state.named(dataset.columns)
        if (text := gone[state.position].get(cells.get(column, ""))) is not None:
            draft.change(state, cells | {column: text}, state.is_deleted)
    revise(database, session, dataset, draft, "", NOTE)
    of_a_column = col(Version.output_column).is_not(None)
    for position, texts in gone.items():
        own = {"dataset_id": dataset.id, "position": position}
        for past in session.exec(select(PastRow).filter_by(**own)):
            past.cells = ["" if cell in texts and _tells(cell) else cell for cell in past.cells]
        for in_file in session.exec(select(FileRow).filter_by(**own)):
            if in_file.cells and in_file.cells.get(column) in texts:
                in_file.cells = in_file.cells | {column: ""}
        digests = {text_digest(text) for text in texts}
        _erase_results(session, dataset, position, of_a_column, col(Output.digest).in_(digests))
        # A label stays on a text that one of the dataset's own prompts gave as well.
        digests -= {output.digest for output in _outputs(session, dataset, position, ~of_a_column)}
        for label in session.exec(select(Annotation).filter_by(**own)).all():
            if label.digest in digests:
                session.delete(label)
        for shelved in session.exec(select(ShelvedLabel).filter_by(**own)).all():
            if shelved.label["digest"] in digests:
                session.delete(shelved)


def erase_quotations(session: Session, dataset: Dataset, texts: Collection[str]) -> None:
    """From the dataset's recorded replies, and from what its searches kept of their requests."""
    telling = {text_digest(text): text for text in texts if _tells(text)}
    # What other rows got too, such as a stock reply, is nobody's own.
    others = select(Output.digest).join(Version).where(Version.dataset_id == dataset.id)
    for page in pages(list(telling)):
        still_stored = others.where(col(Output.digest).in_(page), Output.text != "")
        for digest in session.exec(still_stored.distinct()).all():
            del telling[digest]
    if not (openings := {text.strip()[:OPENING] for text in telling.values()}):
        return
    openings |= {json.dumps(text, ensure_ascii=False)[1:-1] for text in openings}

    def quotes(text: str) -> bool:
        return any(opening in text for opening in openings)

    def cleaned(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: cleaned(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [cleaned(inner, key) for inner in value]
        return ERASED if key in _QUOTING and isinstance(value, str) and quotes(value) else value

    replies = select(Call.key, Call.text, Call.reasoning).filter_by(dataset_id=dataset.id)
    keys = [key for key, *said in session.exec(replies) if quotes("\n".join(said))]
    for key in keys:  # a blank reply is asked for again, and its cost still counts
        session.connection().execute(update(Call).filter_by(key=key).values(text="", reasoning=""))
    tables: tuple[Any, ...] = (Optimization, Tuning, Downsizing)
    for table in tables:
        for run in session.exec(select(table).filter_by(dataset_id=dataset.id)):
            if run.state and quotes(run.state):
                run.state = json.dumps(cleaned(json.loads(run.state)), ensure_ascii=False)


def _tells(text: str) -> bool:
    return len(text.strip()) >= SHORTEST_TELLING


def _outputs(
    session: Session, dataset: Dataset, position: int, *conditions: ColumnElement[bool]
) -> list[Output]:
    own = select(Output).join(Version).where(Version.dataset_id == dataset.id, *conditions)
    return list(session.exec(own.where(Output.position == position)))


def _erase_results(
    session: Session, dataset: Dataset, position: int, *conditions: ColumnElement[bool]
) -> set[str]:
    texts = set()
    for output in _outputs(session, dataset, position, *conditions):
        texts |= {
            output.text,
            output.reasoning,
            *(str(t.get("content")) for t in output.chat or ()),
        }
        output.text, output.reasoning, output.trace, output.chat = "", "", None, None
        output.error = output.error and ERASED
        for score in session.exec(select(Score).filter_by(output_id=output.id)):
            texts |= {score.feedback, score.raw_reply or ""}
            texts.update(_texts_in(score.dimensions))
            score.feedback, score.raw_reply, score.dimensions = "", None, None
            score.error = score.error and ERASED
    compared = select(ComparedRow).join(Comparison).where(Comparison.dataset_id == dataset.id)
    for row in session.exec(compared.where(ComparedRow.position == position)):
        texts.update(_texts_in(row.judgements))
        row.judgements, row.category, row.error = [], None, row.error and ERASED
    return texts


def _texts_in(value: Any) -> list[str]:
    """Judges' reasons, which lie beside names and scores."""
    if isinstance(value, dict):
        return _texts_in([inner for key, inner in value.items() if key != "name"])
    if isinstance(value, list):
        return [text for inner in value for text in _texts_in(inner)]
    return [value] if isinstance(value, str) else []
