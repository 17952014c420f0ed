"""A real `promptgrove` process, as a command and as a server."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import cycle

import httpx

from support.launcher import Launcher
from support.postgres import default_database

COMMAND = [sys.executable, "-m", "promptgrove"]
_AT_START = dict(os.environ)


def environment(home, **extra):
    """No setting or key of the developer's own reaches the process."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PROMPTGROVE_") and not name.endswith("_API_KEY")
    }
    if "PROMPTGROVE_DATABASE_URL" not in extra and (url := default_database(home)):
        kept["PROMPTGROVE_DATABASE_URL"] = url
    kept["PROMPTGROVE_OPEN_BROWSER"] = "off"
    return kept | {"PROMPTGROVE_HOME": str(home), "COLUMNS": "200"} | extra


@cache
def _launchers():
    """Two, so that a command and its resumption order their sets differently, as real ones do."""
    return cycle([Launcher(), Launcher()])


def start_command(home, *arguments, **extra):
    home.parent.mkdir(parents=True, exist_ok=True)
    arguments, variables = list(map(str, arguments)), environment(home, **extra)
    # Python reads its own variables as it starts, and other systems cannot fork safely.
    for_python = {name: value for name, value in variables.items() if name.startswith("PYTHON")}
    if sys.platform == "linux" and for_python.items() <= _AT_START.items():
        return next(_launchers()).start(arguments, home.parent, variables)
    return subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=home.parent,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def run_command(home, *arguments, **extra):
    process = start_command(home, *arguments, **extra)
    out, err = process.communicate()
    assert "Traceback" not in err, err
    return Finished(process.returncode, out, err)


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    api: httpx.Client  # signed in as the owner
    link: str | None


@contextmanager
def running_server(home, *arguments, **extra):
    process = start_command(home, "serve", "--port", 0, *arguments, **extra)
    try:
        line = process.stderr.readline()
        address = re.search(r"http://\S+", line)
        assert address, line + process.stderr.read()
        with httpx.Client(base_url=f"{address[0]}/api", timeout=60, trust_env=False) as api:
            api.get("/health").raise_for_status()
            link = None
            if extra.get("PROMPTGROVE_SIGN_IN") != "off":
                link = re.search(r"/sign-in/\S+", process.stderr.readline())
                link = link and address[0] + link[0]
            assert link is None or api.get(link).status_code == 303
            yield Server(address[0], process, api, link)
    finally:
        process.send_signal(signal.SIGTERM)
        _, log = process.communicate(timeout=60)
    assert "Traceback" not in log, log


def wait_until(condition, seconds=90):
    """The condition's first truthy value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.02)
    return value
