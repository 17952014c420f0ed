"""People's thumbs as arrays."""

import numpy as np
from sqlalchemy import select
from sqlmodel import col

from promptgrove.db.arrays import Flags, fetch_array
from promptgrove.db.database import Database
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset
from promptgrove.runs.array_cache import Outputs


class Thumbs:
    """People's thumbs in a dataset, to be matched with any version's outputs."""

    def __init__(self, database: Database, dataset: Dataset) -> None:
        thumb = col(Annotation.thumb)
        query = select(col(Annotation.position), col(Annotation.digest), thumb == "up").where(
            col(Annotation.dataset_id) == dataset.id,
            col(Annotation.position) <= dataset.row_count,
            thumb.is_not(None),
        )
        self._votes = fetch_array(database, query, {"position": "i8", "digest": "i8", "up": "?"})

    def on(self, outputs: Outputs, *, up: bool) -> Flags:
        """By row and repeat: whether anyone gave that thumb to that very text."""
        votes = self._votes[self._votes["up"] == up]
        rows = votes["position"] - 1
        flags = np.zeros(outputs.id.shape, bool)
        np.logical_or.at(flags, rows, outputs.digest[rows] == votes["digest"][:, None])
        return flags
