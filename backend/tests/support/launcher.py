"""Starts `promptgrove` processes by forking one that has imported the libraries, and no more.

Each is a real process, which loads the product itself, takes signals, and exits as usual. Only
the second or so that the libraries take to import is saved.
"""

import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module

LIBRARIES = """
aiohttp alembic.command charset_normalizer dbos fastapi filelock httpx jinja2 numpy psycopg
pydantic_settings rich.console rich.table scipy.special sqlalchemy.dialects.postgresql
sqlalchemy.dialects.sqlite sqlmodel typer uvicorn yaml
"""


class Launcher:
    """Its process ends when this one does."""

    def __init__(self):
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__, str(theirs.fileno())],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # threads do not survive a fork
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
            )

    def start(self, arguments, cwd, env):
        readers, writers = zip(*(os.pipe() for _ in range(3)), strict=True)
        socket.send_fds(self._line, [json.dumps([arguments, str(cwd), env]).encode()], writers)
        for writer in writers:
            os.close(writer)
        return Process(*readers)


class Process:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, out, err, status):
        self.stdout, self.stderr = (os.fdopen(end, encoding="utf-8") for end in (out, err))
        self._status = os.fdopen(status, "rb", buffering=0)
        self.pid, self.returncode = int(self._status.readline()), None

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._status], [], [], timeout)[0]:
            with self._status:
                self.returncode = int(self._status.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired("promptgrove", timeout)
        return self.returncode

    def communicate(self, timeout=None):
        with ThreadPoolExecutor() as threads:
            texts = threads.map(_rest_of, (self.stdout, self.stderr))
            try:
                self.wait(timeout)
            finally:
                self.kill()  # after a time-out, or the threads would read for ever
            return tuple(texts)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _rest_of(stream):
    if stream.closed:
        return ""
    with stream:
        return stream.read()


def _fork_on_request(line):
    """Returns only in a new process, which is ready to run the command."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, ends, _, _ = socket.recv_fds(line, 2**20, 3)
        if not request:
            os._exit(0)
        if not os.fork():
            break
        for end in ends:
            os.close(end)
    line.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    out, err, status = ends
    if pid := os.fork():  # this one stays to report how the command ends
        os.close(out)
        os.close(err)
        with suppress(BrokenPipeError):
            os.write(status, b"%d\n" % pid)
            os.write(status, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.dup2(out, 1)
    os.dup2(err, 2)
    for end in ends:
        os.close(end)
    sys.stdout, sys.stderr = (os.fdopen(end, "w", 1, closefd=False) for end in (1, 2))
    sys.argv[1:], cwd, env = json.loads(request)
    os.chdir(cwd)
    sys.path.insert(0, cwd)  # as `python -m` does
    os.environ.clear()
    os.environ.update(env)


if __name__ == "__main__":
    gc.disable()
    for library in LIBRARIES.split():
        import_module(library)
    gc.freeze()
    gc.enable()
    _fork_on_request(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("promptgrove", run_name="__main__")
