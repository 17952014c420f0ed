"""Long rows get signatures as they are stored, so that a text search reads few of them."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import delete, select
from sqlmodel import Session, col

from promptgrove.core.text.signatures import BANDS, Wanted, sign
from promptgrove.datasets.states import PAGE_ROWS, State
from promptgrove.db.arrays import Flags, fetch_array
from promptgrove.db.bulk import insert_columns
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset, PastRow
from promptgrove.db.tables.signatures import SignatureBand, SignedRows

# Rows that are shorter, or fewer, are read about as quickly as their signatures would be.
LONG_ROW, LEAST_CHARACTERS = 500, 200_000
_POSITION = np.dtype("<u4")
_BANDS_AT_ONCE = 200


def sign_rows(session: Session, dataset: Dataset, states: Sequence[State]) -> None:
    """Those that this revision has written."""
    for start in range(0, len(states), PAGE_ROWS):
        page = states[start : start + PAGE_ROWS]
        texts = ["\n".join(state.cells) for state in page]
        if sum(map(len, texts)) < max(LEAST_CHARACTERS, LONG_ROW * len(texts)):
            continue
        positions = np.array([state.position for state in page], _POSITION).tobytes()
        outdated = delete(SignedRows).filter_by(dataset_id=dataset.id, positions=positions)
        session.connection().execute(outdated)
        signed = SignedRows(dataset_id=dataset.id, revision=dataset.revision, positions=positions)
        session.add(signed)
        session.flush()
        bits = [band.tobytes() for band in sign(texts)]
        columns = {"rows_id": [signed.id] * BANDS, "band": range(BANDS), "bits": bits}
        insert_columns(session, SignatureBand, columns)


def surely_lacking(database: Database, dataset: Dataset, text: str) -> Flags:
    """The rows whose cells cannot hold the text, as they are now. Any other may."""
    wanted, signed_in = Wanted(text), np.zeros(dataset.row_count, np.int64)
    own = select(col(SignedRows.id), col(SignedRows.revision), col(SignedRows.positions)).where(
        col(SignedRows.dataset_id) == dataset.id, col(SignedRows.revision) <= dataset.revision
    )
    with database.read() as session:
        run = session.connection().execute
        groups = {
            key: (revision, np.frombuffer(positions, _POSITION) - 1)
            for key, revision, positions in run(own)
        }
        query = select(*(getattr(SignatureBand, name) for name in ("rows_id", "band", "bits")))
        query = query.where(
            col(SignatureBand.rows_id).in_(groups), col(SignatureBand.band).in_(wanted.bands)
        )
        for key, band, bits in run(query.execution_options(yield_per=_BANDS_AT_ONCE)):
            revision, rows = groups[key]
            signatures = np.frombuffer(bits, np.uint8).reshape(len(rows), -1)
            lacking = rows[wanted.is_missing(band, signatures)]
            signed_in[lacking] = np.maximum(signed_in[lacking], revision)
    if signed_in.any():
        query = select(col(PastRow.position), col(PastRow.until)).where(
            col(PastRow.dataset_id) == dataset.id, col(PastRow.position) + 0 <= dataset.row_count
        )
        changes = fetch_array(database, query, {"position": "i8", "until": "i8"})
        rows = changes["position"] - 1
        signed_in[rows[changes["until"] > signed_in[rows]]] = 0
    return signed_in > 0
