"""Ways to time things, and a provider that only notes when it was first called."""

import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from benchmarks.browsing import PATIENCE_SECONDS

Timings = Iterator[tuple[str, float]]  # a feature, and its seconds


def seconds(action: Callable[[], object]) -> float:
    started = time.monotonic()
    action()
    return time.monotonic() - started


class Doorbell(ThreadingHTTPServer):
    """It refuses every call, so a job that has started ends by itself."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Refusal)
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"
        self.rung, self.rung_at = Event(), 0.0
        Thread(target=self.serve_forever, daemon=True).start()

    def seconds_until_rung(self, action: Callable[[], object]) -> float:
        time.sleep(0.5)  # for the last job's calls in flight
        self.rung.clear()
        started = time.monotonic()
        action()
        if not self.rung.wait(PATIENCE_SECONDS):
            raise SystemExit("No call reached the provider.")
        return self.rung_at - started


class _Refusal(BaseHTTPRequestHandler):
    server: Doorbell

    def do_POST(self) -> None:
        if not self.server.rung.is_set():
            self.server.rung_at = time.monotonic()
            self.server.rung.set()
        self.rfile.read(int(self.headers["content-length"]))
        self.send_error(401)

    def log_message(self, *_: object) -> None:
        pass
