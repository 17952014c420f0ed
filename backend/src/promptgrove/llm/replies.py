"""From what a provider sent to what can be scored, shown and stored."""

import re

from promptgrove.core.prompting.chat import Asked
from promptgrove.llm.calls import Reply
from promptgrove.llm.catalog import Price
from promptgrove.llm.keys import REMOVED, without_keys
from promptgrove.llm.thinking import split_thinking
from promptgrove.llm.tokens import likely_input_tokens, likely_tokens
from promptgrove.llm.transports.base import Completion

MAX_ERROR_CHARACTERS = 600
SHORTEST_REAL_KEY = 16  # shorter ones are placeholders such as "ollama", which a reply may hold
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Providers' own words for a reply that is not whole. "error" is an interruption, and no answer.
FINISH_REASONS = {
    word: reason
    for reason, words in {
        "length": "max_tokens max_output_tokens model_length model_context_window_exceeded",
        "content_filter": "refusal safety recitation prohibited_content sensitive",
        "error": "error abort aborted cancelled insufficient_system_resource network_error",
    }.items()
    for word in words.split()
}


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and UTF-8 has no lone surrogates."""
    return _UNSTORABLE.sub("\ufffd", text)


def error_text(error: Exception, key: str | None) -> str:
    """One short line about a provider's error, with no key in it."""
    text = " ".join(storable(without_keys(str(error), key)).split())
    if len(text) > MAX_ERROR_CHARACTERS:
        return f"{text[:MAX_ERROR_CHARACTERS]}…"
    return text if text.endswith((".", "!", "?")) else f"{text}."


def finish_reason_of(completion: Completion) -> str:
    return FINISH_REASONS.get(completion.finish_reason.lower(), completion.finish_reason)


def to_reply(
    completion: Completion,
    asked: Asked,
    price: Price | None,
    latency: float,
    key: str | None,
    call_key: str = "",
) -> Reply:
    def clean(text: str) -> str:
        is_secret = key and len(key) >= SHORTEST_REAL_KEY
        return storable(text.replace(key, REMOVED) if key and is_secret else text)

    text, thinking = split_thinking(clean(completion.text))
    tokens_in, tokens_out = completion.input_tokens, completion.output_tokens
    if tokens_in is None:
        tokens_in = likely_input_tokens(asked)
    if tokens_out is None:
        tokens_out = likely_tokens(completion.reasoning + completion.text)
    cache = completion.cached_tokens, completion.cache_written_tokens
    return Reply(
        text=text,
        reasoning="\n\n".join(filter(None, [clean(completion.reasoning), thinking])),
        finish_reason=clean(finish_reason_of(completion)),
        input_tokens=tokens_in,
        output_tokens=tokens_out,
        cost=price.cost(tokens_in, tokens_out, *cache) if price else None,
        latency=latency,
        key=call_key,
    )
