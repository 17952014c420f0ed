"""Passes when a regular expression matches the output."""

from functools import cached_property
from typing import Any, Self

import regex
from pydantic import BaseModel, Field, model_validator

from ._common import IgnoreCase, fold, grade, quote

_SECONDS = 0.5
_MAX_REPEATS = 100_000


class Config(BaseModel):
    pattern: str = Field(
        title="Pattern",
        description="A regular expression in Python's syntax.",
        min_length=1,
        max_length=5_000,
    )
    ignore_case: IgnoreCase = False
    whole_output: bool = Field(
        default=False,
        title="Match the whole output",
        description="The pattern must cover all of the output but its outer whitespace.",
    )
    absent: bool = Field(
        default=False, title="Must be absent", description="Pass when the pattern does not match."
    )
    equals_expected: bool = Field(
        default=False,
        title="Compare with the expected column",
        description="The first group, or else the whole match, must be the expected text.",
    )

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile(self.pattern, regex.IGNORECASE if self.ignore_case else 0)

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.absent and self.equals_expected:
            raise ValueError("Choose only one of absent and equals_expected")
        if _unrolled_size(self.pattern) > _MAX_REPEATS:
            raise ValueError(f"The pattern's counted repeats multiply to over {_MAX_REPEATS:,}")
        try:
            _ = self.compiled
        except (regex.error, RecursionError) as error:
            raise ValueError(f"The pattern is not a regular expression: {error}") from None
        return self


def needs_expected(config: Config) -> bool:
    return config.equals_expected


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    find = config.compiled.fullmatch if config.whole_output else config.compiled.search
    try:
        match = find(output.strip() if config.whole_output else output, timeout=_SECONDS)
    except TimeoutError:
        raise TimeoutError(f"The pattern timed out after {_SECONDS} s. Simplify it.") from None
    pattern = f"the pattern {quote(config.pattern)}"
    if match is None:
        if config.absent:
            return grade(True, f"Nothing matches {pattern}.")
        holding = f" holding {quote(row.expected)}" if config.equals_expected else ""
        return grade(False, f"Expected a match for {pattern}{holding}, got {quote(output)}.")
    if config.absent:
        return grade(False, f"Expected no match for {pattern}, got {quote(match[0])}.")
    if config.equals_expected:
        found = (match[1] or "") if match.re.groups else match[0]
        if fold(found.strip(), config.ignore_case) != fold(
            row.expected.strip(), config.ignore_case
        ):
            return grade(False, f"Expected {quote(row.expected)}, got {quote(found)}.")
    return grade(True, f"{quote(match[0])} matches {pattern}.")


def _unrolled_size(pattern: str) -> int:
    """How large nested counts such as (a{1000}){1000} make the pattern.

    The library writes them out while it compiles, where its time-out does not apply.
    """
    sizes, last = [0], 1  # the size so far of each open group, and of the last item
    for token in regex.finditer(
        r"(?s)\{(\d+)(?:,\d*)?\}|\[\^?\]?(?:\\.|[^\]\\])*+\]|\\?.", pattern
    ):
        if token[0] == "(":
            sizes.append(0)
        elif token[1]:
            count = max(1, int(token[1]))
            sizes[-1] += last * (count - 1)
            last *= count
        elif not token[0].isspace():  # verbose patterns may have a space before the count
            last = sizes.pop() if token[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
    return sum(sizes)
