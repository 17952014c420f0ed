from contextlib import closing
from types import ModuleType

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from promptgrove.db import tables
from promptgrove.db.database import Database, StorageError
from promptgrove.db.migrate import MIGRATIONS, SNAPSHOT, alembic_config, migrate
from promptgrove.db.tables import all_tables
from promptgrove.workspace.folder import sqlite_url


def test_the_migrations_give_exactly_the_tables_in_the_code(workspace):
    with workspace.db.read() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, all_tables()) == []


def test_a_new_sqlite_database_is_what_the_migrations_would_have_made(tmp_path):
    def contents(name, prepare):
        (tmp_path / name).mkdir()
        with closing(Database(sqlite_url(tmp_path / name))) as database:
            prepare(database)
            with database.read() as session:
                connection = session.connection()
                context = MigrationContext.configure(connection)
                assert compare_metadata(context, all_tables()) == []
                listed = "SELECT type, name, sql LIKE '%AUTOINCREMENT%' FROM sqlite_master"
                objects = set(connection.execute(text(f"{listed} WHERE sql IS NOT NULL")))
                names = [*all_tables().tables, "alembic_version"]
                rows = [connection.execute(text(f'SELECT * FROM "{t}"')).all() for t in names]
                return objects, rows

    def one_by_one(database):
        with database.write() as session:
            command.upgrade(alembic_config(session.connection()), "head")

    assert contents("new", migrate) == contents("migrated", one_by_one)
    newest = max(MIGRATIONS.glob("versions/[0-9]*.py")).name[:4]
    assert f"VALUES ('{newest}')" in SNAPSHOT.read_text(), "Run `make snapshot`."


def test_a_foreign_key_names_a_table_that_is_loaded_with_its_own():
    all_tables()
    modules = {
        model.__tablename__: module
        for name, module in vars(tables).items()
        for model in (vars(module).values() if isinstance(module, ModuleType) else ())
        if hasattr(model, "__table__") and model.__module__ == module.__name__
    }
    always = [tables.datasets, tables.evaluators, tables.jobs, tables.prompts]
    for name, module in modules.items():
        loaded = [module, *always, *vars(module).values()]
        for key in all_tables().tables[name].foreign_keys:
            assert any(modules[key.column.table.name] is other for other in loaded), key
    assert modules.keys() == all_tables().tables.keys()


def test_a_database_from_a_newer_release_is_refused(workspace):
    with workspace.db.write() as session:
        session.connection().execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer Promptgrove"):
        migrate(workspace.db)
