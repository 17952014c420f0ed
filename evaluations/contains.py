"""Passes when the output contains the expected text, or a text that you give."""

from typing import Any

from pydantic import BaseModel, Field

from ._common import IgnoreCase, fold, grade, quote
from ._words import is_inside_word


class Config(BaseModel):
    text: str = Field(
        default="",
        title="Text",
        description="What to look for. Leave it empty to use the expected column.",
        coerce_numbers_to_str=True,
    )
    ignore_case: IgnoreCase = True
    whole_words: bool = Field(
        default=True,
        title="Whole words only",
        description='Do not find "valid" in "invalid", or "4" in "42".',
    )
    absent: bool = Field(
        default=False, title="Must be absent", description="Pass when the text is not there."
    )


def needs_expected(config: Config) -> bool:
    return not config.text


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    wanted = config.text or row.expected.strip()
    if not wanted:
        raise ValueError("The expected cell is empty, so there is nothing to look for.")
    needle, haystack = fold(wanted, config.ignore_case), fold(output, config.ignore_case)
    found = _has_whole(needle, haystack) if config.whole_words else needle in haystack
    if found != config.absent:
        return grade(True, f"{'Contains' if found else 'Does not contain'} {quote(wanted)}.")
    demand = f"{'not ' * config.absent}to contain {quote(wanted)}"
    if not found and needle in haystack:
        demand += " as whole words"
    return grade(False, f"Expected the output {demand}, got {quote(output)}.")


def _has_whole(needle: str, haystack: str) -> bool:
    start = -1
    while (start := haystack.find(needle, start + 1)) >= 0:
        if not any(is_inside_word(haystack, edge) for edge in (start, start + len(needle))):
            return True
    return False
