"""Secrets in a model's `headers` and `params`, which are stored and shown only by a stand-in.

`${NAME}` stands for a variable. A secret that was written out is replaced by `[secret 1f3a9c0e]`
as its model is read, so nothing that stores or shows a model can leak it.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from promptgrove.core.errors import InputError

Place = tuple[str | int, ...]  # the path to a value, such as ("headers", "X-Team")

VARIABLE = re.compile(r"\$\{(\w+)\}")
STAND_IN = re.compile(r"\[secret [0-9a-f]{8}\]")
_SECRET_HEADER = re.compile(r"auth|key|token|secret|passw|cookie|signature|credential", re.I)
_PUBLIC_HEADER = re.compile(r"(.*-)?(beta|version|referer|title|agent)", re.I)
_SECRET_PARAM = re.compile(
    r"(?!.*(cache|eos|bos|stop)_).*(key|token|secret|password|authorization|credentials?)", re.I
)
_SECRET_VARIABLE = re.compile(r"(^|_)AUTH$|(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$", re.I)
_SCHEME = re.compile(r"(bearer|basic) \S+$|sk-\S{8}", re.I)
_LONG_WORD = re.compile(r"[\w+/=.-]{16,}")


def map_texts(value: Any, change: Callable[[Place, str], str], place: Place = ()) -> Any:
    """JSON with each of its texts changed."""
    if isinstance(value, dict):
        return {key: map_texts(inner, change, (*place, key)) for key, inner in value.items()}
    if isinstance(value, list):
        return [map_texts(inner, change, (*place, n)) for n, inner in enumerate(value)]
    return change(place, value) if isinstance(value, str) else value


def is_secret(place: Place, text: str) -> bool:
    """By its name or its look. To hide too much costs little, since it is still sent."""
    name = str(place[-1])
    if STAND_IN.fullmatch(text) or _SCHEME.match(text):
        return True
    if "headers" not in str(place[-2]):
        return bool(_SECRET_PARAM.fullmatch(name))
    is_random = any(re.search(r"\d", word) for word in _LONG_WORD.findall(text))
    return bool(_SECRET_HEADER.search(name)) or (is_random and not _PUBLIC_HEADER.fullmatch(name))


def without_secrets(settings: Mapping[str, Any], place: Place) -> dict[str, Any]:
    return {
        name: _plain(value, (*place, name))
        for name, value in settings.items()
        if not (isinstance(value, str) and is_secret((*place, name), value))
    }


def _plain(value: Any, place: Place) -> Any:
    if isinstance(value, list):
        return list(without_secrets({str(n): v for n, v in enumerate(value)}, place).values())
    return without_secrets(value, place) if isinstance(value, dict) else value


def stand_in_for(secret: str) -> str:
    return f"[secret {_short_digest(secret)}]"


def _short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:8]


def secret_id(owner: str, place: Place, stand_in: str) -> str:
    """A stand-in that is copied to another server, or another setting, stands for nothing."""
    return f"secret:{hashlib.sha256(json.dumps([owner, place, stand_in]).encode()).hexdigest()}"


def variable_digests(settings: Mapping[str, Any]) -> dict[str, str]:
    """Of the variables in `headers` and `params` that are set, and that hold no secret."""
    digests = {}

    def note(place: Place, text: str) -> str:
        values = {name: os.environ.get(name, "").strip() for name in VARIABLE.findall(text)}
        # A random look makes no secret here: it may name a configuration that shapes replies.
        if not (is_secret(place, "") or _SCHEME.match(VARIABLE.sub(lambda v: values[v[1]], text))):
            for name, value in values.items():
                if value and not _SECRET_VARIABLE.search(name):
                    digests[name] = _short_digest(value)
        return text

    map_texts(settings, note)
    return dict(sorted(digests.items()))


def variable_value(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise InputError(
            f"The model's settings need the variable {name}. Set it in the environment or in .env."
        )
    return value
