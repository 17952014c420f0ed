"""The process that holds one local model. It reads a JSON request a line, and answers in kind."""

import hashlib
import json
import os
import queue
import shutil
import signal
import sys
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from threading import Thread
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from promptgrove.core.errors import InputError
from promptgrove.llm.transports import local_files
from promptgrove.llm.transports.base import Completion, Failure, TransportError

# Up to this size of weights, a model reads prompts faster unquantised, and still fits in memory.
LARGEST_UNQUANTISED = 1_000_000_000
QUANTISATION = "Q4K"  # the only type with fast kernels on every x86 processor with AVX2
# Each cached prompt holds its attention state: 200 MB for 1,000 tokens of a 1.7B model.
CACHED_PROMPTS = 16


def load(folder: Path) -> Any:
    from mistralrs import ModelDType, Runner, Which

    def start(quantise: str | None = None, **files: str) -> Any:
        return Runner(
            Which.Plain(model_id=str(folder), dtype=ModelDType.F32, **files),
            in_situ_quant=quantise,
            prefix_cache_n=CACHED_PROMPTS,
        )

    weights = sorted(folder.glob("*.safetensors"))
    if sum(file.stat().st_size for file in weights) <= LARGEST_UNQUANTISED:
        return start()
    kept = _quantised_folder(weights)
    kept.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(kept.with_suffix(".lock")):
        if kept.is_dir():
            return start(from_uqff=str(min(kept.glob("*.uqff"))))
        print("Compressing the local model's weights. This is done once.", file=sys.stderr)
        partial = kept.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        runner = start(QUANTISATION, write_uqff=str(partial / "weights.uqff"))
        partial.rename(kept)
        return runner


def _quantised_folder(weights: Iterable[Path]) -> Path:
    """Where these weights are kept once quantised. Changed weights get another folder."""
    stamps = [(str(file.resolve()), file.stat().st_mtime_ns) for file in weights]
    identity = json.dumps([stamps, QUANTISATION, version("mistralrs")]).encode()
    name = hashlib.sha256(identity).hexdigest()[:16]
    return user_cache_path("promptgrove", appauthor=False) / "models" / name


def complete(runner: Any, request: dict[str, Any]) -> Completion:
    from mistralrs import ChatCompletionRequest

    try:
        response = runner.send_chat_completion_request(
            ChatCompletionRequest(model="default", **request)
        )
    except ValueError as error:
        problem = f"The local model refused the request: {error}"
        if "truncate_sequence" in str(error):
            problem = (
                f"The prompt is longer than the model's context of {runner.max_sequence_length()} "
                "tokens. Shorten it, or use a model with a longer context."
            )
        raise TransportError(Failure.REJECTED, problem) from error
    choice = response.choices[0]
    return Completion(
        text=choice.message.content or "",
        finish_reason=choice.finish_reason,
        input_tokens=response.usage.prompt_tokens,
        output_tokens=response.usage.completion_tokens,
        reasoning=choice.message.reasoning_content or "",
    )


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

    runner = None
    while request := json.loads(requests.get()):
        try:
            runner = runner or _open(source)
            answer = asdict(complete(runner, request))
        except TransportError as error:
            answer = {"failure": error.kind.name, "message": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


def _open(source: str) -> Any:
    try:
        return load(local_files.fetch(source))
    except InputError as error:
        raise TransportError(Failure.UNUSABLE, str(error)) from error
    except BaseException as error:  # a panic in Rust is not an Exception
        cause = str(error).partition("\n")[0]  # a Rust backtrace may follow
        raise TransportError(Failure.UNUSABLE, f"{source} could not be loaded: {cause}") from error


if __name__ == "__main__":
    main(sys.argv[1])
