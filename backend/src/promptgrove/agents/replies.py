"""What all adapters make of an agent's reply, and how they report a failure."""

import json
from collections.abc import Mapping
from typing import Any

from promptgrove.llm.transports.base import MAX_REPLY_BYTES, Completion, Failure, TransportError

MAX_TRACE_CHARACTERS = 20_000


def completion_of(reply: Mapping[str, Any]) -> Completion:
    """The trace travels as the reasoning, which is likewise kept beside the answer."""
    if len(reply["content"]) > MAX_REPLY_BYTES:
        raise too_long()
    trace = reply.get("trace") or ""
    text = trace if isinstance(trace, str) else json.dumps(trace, ensure_ascii=False)
    shown = text if len(text) <= MAX_TRACE_CHARACTERS else f"{text[:MAX_TRACE_CHARACTERS]} [cut]"
    return Completion(reply["content"], input_tokens=0, output_tokens=0, reasoning=shown)


def row_failed(cause: str) -> TransportError:
    return TransportError(Failure.REJECTED, cause)


def unusable(cause: str) -> TransportError:
    return TransportError(Failure.UNUSABLE, cause)


def too_long() -> TransportError:
    return row_failed(f"Its reply is over {MAX_REPLY_BYTES // 2**20} MB.")


def timed_out(seconds: float) -> TransportError:
    message = f"It timed out after {seconds:g} s. If it needs longer, raise timeout_seconds."
    return TransportError(Failure.TIMED_OUT, message)
