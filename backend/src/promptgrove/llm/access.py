"""What a model's calls are sent with and no record may hold: its key, variables and secrets."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.model_secrets import (
    STAND_IN,
    VARIABLE,
    Place,
    map_texts,
    secret_id,
    variable_value,
)
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.llm.keys import REMOVED, KeyStore, key_for
from promptgrove.llm.transports.base import Completion, Transport, TransportError

# Shorter values, such as a team's name, may well be words of an error or of an answer.
SHORTEST_IN_AN_ERROR = 4
SHORTEST_IN_A_REPLY = 16


@dataclass(frozen=True, repr=False)
class Access:
    key: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    params: Mapping[str, Any] = field(default_factory=dict)
    secrets: frozenset[str] = frozenset()  # the values that were filled in


def access_for(spec: ModelSpec, keys: KeyStore | None) -> Access:
    """Raises an InputError that names what is missing."""
    secrets: set[str] = set()

    def noted(value: str) -> str:
        secrets.update((value, value.split()[-1]))  # a server quotes a token without its "Bearer"
        return value

    def fill(place: Place, text: str) -> str:
        if not STAND_IN.fullmatch(text):
            return VARIABLE.sub(lambda variable: noted(variable_value(variable[1])), text)
        name = secret_id(spec.owner, place, text)
        if not (secret := spec.written_secrets.get(name) or (keys and keys.get(name))):
            raise InputError(
                f'The secret in {".".join(map(str, place))} of model "{spec.name}" is not kept '
                "here for this server. Enter it again in the model's settings."
            )
        return noted(secret)

    filled = map_texts({"headers": spec.headers, "params": spec.params}, fill)
    for name, digest in spec.present_variables().items():
        if spec.variables.get(name, digest) != digest:
            raise InputError(
                f'The variable {name} has another value than when the model "{spec.name}" was '
                "saved, and replies to the two must not be mixed. Run its experiment file again."
            )
    for name, value in filled["headers"].items():
        if not value.isprintable():
            raise InputError(f"The variable in the header {name} must hold one line of text.")
    return Access(key_for(spec, keys), filled["headers"], filled["params"], frozenset(secrets))


def keep_secrets(holder: object, keys: KeyStore) -> None:
    """Keep what was written out in the models within `holder`, before any of them is stored."""
    keys.keep_secrets({k: v for m in _models(holder) for k, v in m.written_secrets.items()})


def _models(value: object) -> Iterator[ModelSpec]:
    if isinstance(value, ModelSpec):
        yield value
    elif isinstance(value, BaseModel | list | tuple):  # a model iterates over (name, value)
        for inner in value:
            yield from _models(inner)


def hiding_secrets(send: Transport, access: Access) -> Transport:
    """Servers quote what they were sent, and errors and replies are stored."""
    if not access.secrets:
        return send
    spellings = {s for secret in access.secrets for s in (secret, json.dumps(secret)[1:-1])}
    longest_first = sorted(spellings | {s.replace("/", r"\/") for s in spellings}, key=len)[::-1]

    def hide(text: str, shortest: int = SHORTEST_IN_A_REPLY) -> str:
        for secret in longest_first:
            text = text.replace(secret, REMOVED) if len(secret) >= shortest else text
        return text

    async def sending(spec: Any, request: Any) -> Completion:
        try:
            reply = await send(spec, request)
        except TransportError as error:
            error.args = (hide(str(error), SHORTEST_IN_AN_ERROR),)
            raise
        return replace(reply, text=hide(reply.text), reasoning=hide(reply.reasoning))

    return sending
