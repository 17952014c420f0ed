"""Make LLM prompts better, and prove it on untouched rows."""

from importlib import import_module
from typing import TYPE_CHECKING

from promptgrove.core.errors import PromptgroveError

if TYPE_CHECKING:
    from promptgrove.api import agreement, apply, compare, evaluate, optimize, promote
    from promptgrove.client import get_prompt

__all__ = [
    "PromptgroveError",
    "agreement",
    "apply",
    "compare",
    "evaluate",
    "get_prompt",
    "optimize",
    "promote",
]


def __getattr__(name: str) -> object:
    # On first use, so that `--help` and plugins' processes do not load the whole service.
    if name in __all__:
        module = "client" if name == "get_prompt" else "api"
        return getattr(import_module(f"promptgrove.{module}"), name)
    raise AttributeError(f"module 'promptgrove' has no attribute {name!r}")
