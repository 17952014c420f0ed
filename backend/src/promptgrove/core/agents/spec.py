"""How to reach a user's own program, and what it is sent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, field_validator, model_validator

from promptgrove.core.prompting.chat import Message
from promptgrove.core.schemas.base import Lazy

AgentKind = Literal["python", "http", "command", "program"]

_CODE = "py js mjs cjs jsx ts mts tsx sh bash ps1 bat rb pl php lua r jl go rs java kt cs c cpp jar"
CODE_SUFFIXES = frozenset(f".{suffix}" for suffix in _CODE.split())


class Program(Lazy):
    """An agent or a retriever, as an experiment file declares it. The HTTP API takes none."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    python: str | None = None
    http: str | None = Field(None, max_length=2000)
    command: list[str] | None = Field(None, min_length=1)
    headers: dict[str, str] = Field({}, description="${NAME} stands for a variable's value.")
    health: str | None = Field(None, description="A path on the same server, which must give 200.")
    version: str = Field("", description="Change it when code that is out of sight changes.")
    watch: list[str] = Field([], description="Patterns of further files that shape its replies.")
    timeout_seconds: float = Field(120, gt=0, le=86_400)
    max_concurrency: int | None = Field(None, ge=1, le=1000)
    retries: int = Field(2, ge=0, le=20)
    cost_per_call: float | None = Field(None, ge=0, description="Dollars.")

    @field_validator("command", "version", mode="before")
    @classmethod
    def _read_numbers_as_text(cls, value: object) -> object:
        if isinstance(value, list):
            return [str(word) if isinstance(word, int | float) else word for word in value]
        return str(value) if isinstance(value, int | float) else value

    @field_validator("python")
    @classmethod
    def _names_a_function(cls, target: str | None) -> str | None:
        module, _, name = (target or "").partition(":")
        if target is not None and not (module and name.isidentifier() and "/" not in module):
            raise ValueError('write it as "module:function", such as "agent:reply"')
        return target

    @field_validator("http")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "")
        if url is not None and not (parts.scheme in ("http", "https") and parts.hostname):
            raise ValueError("give an address such as http://localhost:8000/chat")
        if "@" in parts.netloc:
            raise ValueError("an address cannot hold a password; use headers")
        return url

    @model_validator(mode="after")
    def _has_one_adapter(self) -> Self:
        ways = (self.python, self.http, self.command, self.callable_name)
        if sum(way is not None for way in ways) != 1:
            raise ValueError("give one of python, http and command")
        if (self.headers or self.health) and not self.http:
            raise ValueError("headers and health belong to http")
        if self.health and not self.health.startswith("/"):
            raise ValueError("health is a path on the agent's server, such as /health")
        return self

    @property
    def callable_name(self) -> str | None:
        """Of a function that runs in the Python process that gave it."""
        return None

    @property
    def kind(self) -> AgentKind:
        if self.callable_name:
            return "program"
        return "python" if self.python else "http" if self.http else "command"

    @property
    def name(self) -> str:
        """Without a query, which may hold a key."""
        url = (self.http or "").partition("?")[0]
        return self.callable_name or self.python or url or " ".join(self.command or ())


class AgentSpec(Program):
    """A program where it lies, with the code that it had when its version was made."""

    folder: str
    code: str
    in_place: bool = False
    program: str | None = None

    @property
    def callable_name(self) -> str | None:
        return self.program

    def needs_terminal(self, files: Iterable[str]) -> bool:
        """A request to the server must not lead to writing files, or to running edited code."""
        return bool(self.program) or self.in_place or any(map(is_code, files))


@dataclass(frozen=True)
class AgentRequest:
    messages: Sequence[Message]
    is_conversation: bool = False
    files: Mapping[str, str] = field(default_factory=dict)
    row: Mapping[str, str] = field(default_factory=dict)

    @property
    def body(self) -> dict[str, object]:
        if self.is_conversation:
            return {"messages": list(self.messages)}
        return {"message": self.messages[-1]["content"]}


def is_code(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in CODE_SUFFIXES
