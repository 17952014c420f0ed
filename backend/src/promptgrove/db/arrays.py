"""A query's rows as NumPy arrays, for work on a whole dataset at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Executable

from promptgrove.db.database import Database

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]


def fetch_array(database: Database, query: Executable, kinds: dict[str, str]) -> NDArray[Any]:
    """`kinds` gives each column's name and NumPy type."""
    with database.read() as session:
        # The driver's own tuples: wrapping 100,000 of them in Row objects would double the time.
        result = session.connection().execute(query)
        return np.array(result.cursor.fetchall(), dtype=list(kinds.items()))


def ids_found(database: Database, query: Executable) -> Integers:
    ids: Integers = fetch_array(database, query, {"id": "i8"})["id"]
    return ids
