"""Writes snapshot.sql, which makes a new SQLite database as all the migrations would."""

from contextlib import closing
from tempfile import TemporaryDirectory

from alembic import command
from sqlalchemy import URL

from promptgrove.db.database import Database
from promptgrove.db.migrate import SNAPSHOT, alembic_config

SCHEMA = "SELECT sql FROM sqlite_master WHERE sql NOT NULL AND name != 'sqlite_sequence'"


def snapshot() -> str:
    with (
        TemporaryDirectory() as folder,
        closing(Database(URL.create("sqlite", database=f"{folder}/new.db"))) as database,
        database.write() as session,
    ):
        connection = session.connection()
        command.upgrade(alembic_config(connection), "head")
        made = connection.exec_driver_sql(f"{SCHEMA} ORDER BY type DESC, name").scalars().all()
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    statements = [*made, f"INSERT INTO alembic_version VALUES ('{revision}')"]
    lines = (" ".join(statement.split()) + ";\n" for statement in statements)
    return "".join(["-- Written by `make snapshot`, from the migrations.\n", *lines])


if __name__ == "__main__":
    SNAPSHOT.write_text(snapshot(), encoding="utf-8")
