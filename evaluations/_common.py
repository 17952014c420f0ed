"""What several built-ins share."""

import json
import re
import unicodedata
from typing import Annotated, Any

from pydantic import Field

IgnoreCase = Annotated[
    bool, Field(title="Ignore letter case", description='Treat "Spam" and "spam" as the same.')
]

_FENCED = re.compile(r"^[ \t]*+```[\w ]*+\r?\n(.*?)(?:```[ \t\r]*+$|\Z)", re.DOTALL | re.MULTILINE)
_ONE_LINE_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


def fold(text: str, ignore_case: bool) -> str:
    """`text` without differences that a reader cannot see, and optionally without letter case."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n")
    return text.lower() if ignore_case else text


def clip(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… [{len(text):,} characters]"


def quote(text: str) -> str:
    return f'"{clip(text)}"'


def grade(score: float, feedback: str) -> dict[str, Any]:
    return {"score": score, "feedback": feedback}


def parse_json(text: str, allow_fence: bool = True) -> Any:
    """The JSON that `text` is, or that its first code fence holds. Raises ValueError."""
    if allow_fence and (fence := _FENCED.search(text) or _ONE_LINE_FENCE.fullmatch(text.strip())):
        text = fence[1]
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")
