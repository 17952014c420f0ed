"""A query's rows as NumPy arrays, for work on a whole dataset at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Integer, Select, cast, func, select

from promptgrove.db.database import Database

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]

Query = Select[*tuple[Any, ...]]

# SQLite prints 15 digits of a float, so one goes as two integers, which hold it down to 2 ** -82.
_WHOLE, _FRACTION = 2.0**20, 2.0**62
_NULL = -(2**62)


def fetch_array(database: Database, query: Query, kinds: dict[str, str]) -> NDArray[Any]:
    """`kinds` gives each column's name and NumPy type. Bytes are ASCII words without commas."""
    if database.is_sqlite and "O" not in kinds.values():
        return _fetch_joined(database, query, kinds)
    with database.read() as session:
        # The driver's own tuples: wrapping 100,000 of them in Row objects would double the time.
        result = session.connection().execute(query)
        return np.array(result.cursor.fetchall(), dtype=list(kinds.items()))


def ids_found(database: Database, query: Query) -> Integers:
    ids: Integers = fetch_array(database, query, {"id": "i8"})["id"]
    return ids


def _fetch_joined(database: Database, query: Query, kinds: dict[str, str]) -> NDArray[Any]:
    """Each column as one text. A tuple for each row is slower, and holds up other requests."""
    parts = [
        part
        for column, kind in zip(query.subquery().c, kinds.values(), strict=True)
        for part in (_as_integers(column) if kind == "f8" else [column])
    ]
    with database.read() as session:
        joined = select(func.count(), *map(func.group_concat, parts))
        rows, *texts = session.connection().execute(joined).one()
    found = np.zeros(rows, list(kinds.items()))
    for name, kind in kinds.items() if rows else ():
        if kind.startswith("S"):
            found[name] = texts.pop(0).split(",")
        elif kind == "f8":
            whole, fraction = (np.fromstring(texts.pop(0), np.int64, sep=",") for _ in range(2))
            found[name] = np.where(whole == _NULL, np.nan, (whole + fraction / _FRACTION) / _WHOLE)
        else:
            found[name] = np.fromstring(texts.pop(0), np.int64, sep=",")
    return found


def _as_integers(column: ColumnElement[float]) -> list[ColumnElement[int]]:
    whole = cast(column * _WHOLE, Integer)
    fraction = cast((column * _WHOLE - whole) * _FRACTION, Integer)
    return [func.coalesce(whole, _NULL), func.coalesce(fraction, 0)]
