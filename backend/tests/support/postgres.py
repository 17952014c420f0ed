"""A real PostgreSQL: the one at PROMPTGROVE_TEST_POSTGRES_URL, or else a private one.

With PROMPTGROVE_TEST_DATABASE=postgresql, every test's data folder gets a database on it.
"""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

from support.skipping import skip_except_in_ci

SERVER_URL = os.environ.get("PROMPTGROVE_TEST_POSTGRES_URL")
EVERYWHERE = os.environ.get("PROMPTGROVE_TEST_DATABASE") == "postgresql"


@cache
def server_url():
    if SERVER_URL:
        return SERVER_URL
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if initdb is None:
        reason = "No PostgreSQL: install its server, or set PROMPTGROVE_TEST_POSTGRES_URL."
        skip_except_in_ci(reason)
    return _start(Path(initdb).parent)


def administer(statement):
    with psycopg.connect(server_url(), autocommit=True) as connection:
        connection.execute(statement)


def new_database():
    name = f"promptgrove_test_{uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    if SERVER_URL:
        atexit.register(administer, f"DROP DATABASE {name} WITH (FORCE)")
    return make_url(server_url()).set(database=name).render_as_string(hide_password=False)


@cache
def default_database(home):
    """The URL for a test that names no database; None stands for SQLite."""
    return new_database() if EVERYWHERE else None


@contextmanager
def outage(url):
    """The database drops its connections and takes no new ones."""
    name = make_url(url).database
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
    try:
        yield
    finally:
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def _start(programs):
    folder = Path(tempfile.mkdtemp(prefix="promptgrove-postgres-"))
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        command = [programs / program, "-D", folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    password = uuid4().hex
    (folder / "password").write_text(password)
    run("initdb", "-U", "tests", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-sync")
    options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
    run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
    atexit.register(shutil.rmtree, folder)
    atexit.register(run, "pg_ctl", "stop", "-m", "immediate")
    return f"postgresql://tests:{password}@127.0.0.1:{port}/postgres"
