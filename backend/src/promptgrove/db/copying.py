"""Copies one database into another of either kind, as it stood at one moment."""

from sqlalchemy import JSON, Connection, Table, Text, cast, column, insert, select, table, text

from promptgrove.core.errors import ConflictError
from promptgrove.db.database import Database
from promptgrove.db.tables import all_tables

ROWS_AT_ONCE = 200


def copy_database(source: Database, target: Database) -> None:
    """Both must be migrated. The source may be in use, and the target gets all or nothing."""
    tables = all_tables().sorted_tables
    with source.read() as reading, target.write() as writing:
        origin, copy = reading.connection(), writing.connection()
        snapshot = (
            "BEGIN" if source.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        origin.execute(text(snapshot))
        if used := [t.name for t in tables if copy.execute(select(t).limit(1)).first()]:
            raise ConflictError(
                f'The database is not empty: its table "{used[0]}" has rows. '
                "Restore into a new data folder or a new database."
            )
        for each in tables:
            _copy_rows(origin, copy, each)
            if each.autoincrement_column is not None and (last := _last_id(origin, each)):
                _set_last_id(copy, each, last)


def _copy_rows(origin: Connection, copy: Connection, source: Table) -> None:
    # JSON goes as text: quicker, and SQL's NULL stays apart from JSON's null.
    is_json = {c.name: isinstance(c.type, JSON) for c in source.columns}
    read = [cast(c, Text).label(c.name) if is_json[c.name] else c for c in source.columns]
    written = [column(c.name, None if is_json[c.name] else c.type) for c in source.columns]
    at_once = source.info.get("rows_at_once", ROWS_AT_ONCE)
    query = select(*read).order_by(*source.primary_key).execution_options(yield_per=at_once)
    adding = insert(table(source.name, *written))
    for rows in origin.execute(query).mappings().partitions():
        copy.execute(adding, [dict(row) for row in rows])


def _last_id(connection: Connection, of: Table) -> int | None:
    """It may be a deleted row's, which must not be given out again."""
    query = (
        "SELECT seq FROM sqlite_sequence WHERE name = :name"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    )
    last: int | None = connection.scalar(text(query), {"name": of.name})
    return last


def _set_last_id(connection: Connection, of: Table, last: int) -> None:
    values = {"name": of.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        connection.execute(
            text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values
        )
