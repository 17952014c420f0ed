"""Adds many rows at once."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import JSON, Insert
from sqlmodel import Session, SQLModel

from promptgrove.db.database import to_json

# The driver binds and steps through each statement apart, at a third of a short row's cost.
ROWS_IN_A_STATEMENT = 25
ROWS_RETURNED = 50  # few enough sizes of statement that the driver keeps them compiled


def insert_many(
    session: Session,
    model: type[SQLModel],
    rows: Sequence[Mapping[str, Any]],
    *,
    skip_taken: bool = False,
    returning: str | None = None,
) -> list[Any]:
    """The rows all have the same keys, and no dates."""
    if not rows:
        return []
    columns = zip(*map(itemgetter(*rows[0]), rows), strict=True)
    by_name = dict(zip(rows[0], columns, strict=True))
    return insert_columns(session, model, by_name, skip_taken=skip_taken, returning=returning)


def insert_columns(
    session: Session,
    model: type[SQLModel],
    columns: Mapping[str, Sequence[Any]],
    *,
    skip_taken: bool = False,
    replace_taken: bool = False,
    returning: str | None = None,
) -> list[Any]:
    """Gives the column that `returning` names, of the rows that were added, in no order.

    SQLAlchemy's own insert spends longer on each row's parameters than SQLite on storing it.
    """
    connection, table = session.connection(), SQLModel.metadata.tables[str(model.__tablename__)]
    values = [
        [None if value is None else to_json(value) for value in own]
        if isinstance(table.c[name].type, JSON)
        else own
        for name, own in columns.items()
    ]
    quote = connection.dialect.identifier_preparer.quote
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    head = f"INSERT INTO {quote(table.name)} ({', '.join(map(quote, columns))}) VALUES "
    row, tail = f"({', '.join([mark] * len(columns))})", " ON CONFLICT DO NOTHING" * skip_taken
    if replace_taken:
        keys = [quote(key.name) for key in table.primary_key]
        others = (f"{name} = excluded.{name}" for name in map(quote, columns) if name not in keys)
        tail = f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(others)}"
    rows = list(zip(*values, strict=True))
    if returning:
        tail, returned = f"{tail} RETURNING {quote(returning)}", list[Any]()
        for at in range(0, len(rows), ROWS_RETURNED):
            group = rows[at : at + ROWS_RETURNED]
            statement = head + ", ".join([row] * len(group)) + tail
            returned += connection.exec_driver_sql(statement, tuple(chain(*group))).scalars().all()
        return returned
    whole = len(rows) - len(rows) % ROWS_IN_A_STATEMENT
    starts = range(0, whole, ROWS_IN_A_STATEMENT)
    if groups := [tuple(chain(*rows[at : at + ROWS_IN_A_STATEMENT])) for at in starts]:
        connection.exec_driver_sql(head + ", ".join([row] * ROWS_IN_A_STATEMENT) + tail, groups)
    if rest := rows[whole:]:
        connection.exec_driver_sql(head + row + tail, rest)
    return []


def insert_new(session: Session, model: type[SQLModel]) -> Insert:
    """An insert that skips the rows whose key is taken."""
    # Only the dialect in use, which the engine has loaded already.
    dialect = import_module(f"sqlalchemy.dialects.{session.connection().dialect.name}")
    statement: Insert = dialect.insert(model).on_conflict_do_nothing()
    return statement
