"""The data folder and its database, which every service works on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL

from promptgrove.core.errors import InputError
from promptgrove.db.database import Database, parse_url
from promptgrove.db.migrate import migrate
from promptgrove.workspace.file_swaps import restore_after_crash
from promptgrove.workspace.settings import Settings, load_settings

DATABASE_FILE = "promptgrove.db"


@dataclass(frozen=True)
class Workspace:
    home: Path
    db: Database


def sqlite_url(home: Path) -> URL:
    return URL.create("sqlite", database=str(home / DATABASE_FILE))


@contextmanager
def open_workspace(settings: Settings | None = None) -> Iterator[Workspace]:
    """By default, the one that the environment names."""
    settings = settings or load_settings()
    home = settings.home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "evaluations").mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The data folder {home} cannot be used: {error.strerror}. "
            "Set PROMPTGROVE_HOME to a folder that you can write to."
        ) from None
    restore_after_crash(home)
    url = parse_url(settings.database_url) if settings.database_url else sqlite_url(home)
    database = Database(url, settings.database_connections)
    try:
        # SQLite does not wait for its lock while a new file switches to write-ahead logging.
        with FileLock(home / "setup.lock"):
            migrate(database)
        yield Workspace(home, database)
    finally:
        database.close()
