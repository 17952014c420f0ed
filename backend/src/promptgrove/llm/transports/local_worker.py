"""The process that holds one local model. It reads a JSON request a line, and answers in kind."""

import json
import os
import queue
import signal
import sys
from dataclasses import asdict
from threading import Thread

from promptgrove.core.errors import InputError
from promptgrove.llm.transports import local_files
from promptgrove.llm.transports.base import Failure, TransportError
from promptgrove.llm.transports.local import LOADED
from promptgrove.llm.transports.local_model import LocalModel


def _read_requests(requests: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)  # the parent is gone, so nobody wants the call in progress


def main(source: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    os.environ.setdefault("RUST_LOG", "off")
    # Whatever a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    Thread(target=_read_requests, args=[requests], daemon=True).start()

    model = None
    while request := json.loads(requests.get()):
        try:
            if model is None:
                model = _open(source)
                print(LOADED, end="", file=answers, flush=True)
            answer = {"reply": asdict(model.complete(**request)), "full": model.full}
        except TransportError as error:
            answer = {"failure": error.kind.name, "message": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


def _open(source: str) -> LocalModel:
    try:
        return LocalModel(local_files.fetch(source))
    except InputError as error:
        raise TransportError(Failure.UNUSABLE, str(error)) from error
    except BaseException as error:  # a panic in Rust is not an Exception
        cause = str(error).partition("\n")[0]  # a Rust backtrace may follow
        raise TransportError(Failure.UNUSABLE, f"{source} could not be loaded: {cause}") from error


if __name__ == "__main__":
    main(sys.argv[1])
