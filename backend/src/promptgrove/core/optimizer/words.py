"""Cheap comparisons of wording."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from promptgrove.core.optimizer.problem import Row

CUT_MARK = " […cut…] "
_WORD = re.compile(r"\w[\w-]{3,}")
_SAMPLED_ROWS = 1000
_SAMPLED_CHARACTERS = 2000


@lru_cache(maxsize=4096)
def content_words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold()))


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The Jaccard index, which is 1 for two empty sets."""
    either = first | second
    return len(first & second) / len(either) if either else 1.0


def clip(text: str, limit: int) -> str:
    """`text` within `limit` characters. Both ends stay, since answers often come last."""
    if len(text) <= limit:
        return text
    kept = max(limit - len(CUT_MARK), 0)
    tail = kept // 3
    return text[: kept - tail] + CUT_MARK + text[len(text) - tail :]


@dataclass(frozen=True)
class Vocabulary:
    """The words that tell some rows from others."""

    inputs: frozenset[str]
    answers: frozenset[str]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Vocabulary":
        sample = rows[:_SAMPLED_ROWS]
        return cls(
            _telling_words([" ".join(row.inputs.values()) for row in sample]),
            _telling_words([row.expected or "" for row in sample]),
        )

    def is_specific(self, point: str) -> bool:
        words = content_words(point)
        return not (words.isdisjoint(self.inputs) and words.isdisjoint(self.answers))

    def same_point(self, first: str, second: str) -> bool:
        """Whether two instructions are worded alike and are about the same inputs."""
        one, other = content_words(first), content_words(second)
        return overlap(one, other) >= 0.5 and overlap(one & self.inputs, other & self.inputs) >= 0.5


def _telling_words(texts: list[str]) -> frozenset[str]:
    counts = Counter(
        word for text in texts for word in set(_WORD.findall(text[:_SAMPLED_CHARACTERS].casefold()))
    )
    return frozenset(word for word, count in counts.items() if count <= len(texts) / 2)
