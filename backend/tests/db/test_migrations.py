import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from promptgrove.db.database import StorageError
from promptgrove.db.migrate import migrate
from promptgrove.db.tables.base import Record


def test_the_migrations_give_exactly_the_tables_in_the_code(workspace):
    with workspace.db.read() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, Record.metadata) == []


def test_a_database_from_a_newer_release_is_refused(workspace):
    with workspace.db.write() as session:
        session.connection().execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer Promptgrove"):
        migrate(workspace.db)
