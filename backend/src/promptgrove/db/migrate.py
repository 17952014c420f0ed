"""Brings a database up to the tables that this release expects."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from promptgrove.db.database import Database, StorageError
from promptgrove.db.tables import all_tables

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"
SNAPSHOT = MIGRATIONS / "snapshot.sql"
POSTGRES_MIGRATION_LOCK = 0x70726F6D


def migrate(database: Database) -> None:
    # Files are named NNNN_what.py. Reading the names spares an up-to-date start Alembic's import.
    revisions = sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
    with database.read() as session:
        current = _current_revision(session.connection())
    if current == revisions[-1]:
        return
    if current is not None and current not in revisions:
        raise StorageError("A newer Promptgrove wrote this database. Upgrade to open it.")

    if current is None and database.is_sqlite and _create_tables(database) == revisions[-1]:
        return

    from alembic import command

    with database.write() as session:
        connection = session.connection()
        if not database.is_sqlite:
            connection.execute(text(f"SELECT pg_advisory_xact_lock({POSTGRES_MIGRATION_LOCK})"))
        command.upgrade(alembic_config(connection), "head")
        if not database.is_sqlite:
            _close_to_other_roles(connection)


def _create_tables(database: Database) -> str | None:
    """Gives their revision. The migrations would take a second, in every new folder and dry run."""
    with database.write() as session:
        connection = session.connection()
        for statement in SNAPSHOT.read_text(encoding="utf-8").split(";\n")[:-1]:
            connection.exec_driver_sql(statement)
        return _current_revision(connection)


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _close_to_other_roles(connection: Connection) -> None:
    """Supabase grants new tables to its public HTTP API. With no policy, only the owner gets in."""
    for name in (*all_tables().tables, "alembic_version"):
        connection.execute(text(f'ALTER TABLE IF EXISTS "{name}" ENABLE ROW LEVEL SECURITY'))


def _current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
