"""The base of custom adapters."""

from abc import ABC, abstractmethod
from typing import Any


class Adapter(ABC):
    """Name a subclass as `python: "module:Class"`. Each of its processes makes one instance.

    Either method may be `async`.
    """

    def check(self) -> Any:  # noqa: B027
        """Raise an exception if the agent cannot work. It runs before a process's first call."""

    @abstractmethod
    def reply(self, message: Any, context: dict[str, Any]) -> Any:
        """A string, or {"content": ..., "trace": ...}.

        `message` is a string or, in a conversation, the list of {"role", "content"} so far.
        """
