"""Cheap comparisons of wording."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from promptgrove.optimizer.problem import Row

CUT_MARK = " […cut…] "
_WORD = re.compile(r"\w[\w-]{3,}")
_TAG = re.compile(r"\{\{[^{}]*\}\}+")
_SAMPLED_CHARACTERS = 2000


@lru_cache(maxsize=4096)
def content_words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold()))


@lru_cache(maxsize=1024)
def wording_key(text: str) -> int:
    """Equal, within one process, for texts that differ only in white space."""
    return hash(tuple(text.split()))


def prose_of(template: str) -> str:
    return _TAG.sub("", template).strip("{ \t\r\n")


def clip(text: str, limit: int) -> str:
    """`text` within `limit` characters. Both ends stay, since answers often come last."""
    if len(text) <= limit:
        return text
    kept = max(limit - len(CUT_MARK), 0)
    tail = kept // 3
    return text[: kept - tail] + CUT_MARK + text[len(text) - tail :]


class Vocabulary:
    """The words that tell some rows from others, in a sample of the rows."""

    def __init__(self, sample: Mapping[int, Row]) -> None:
        self.place = {row: place for place, row in enumerate(sample)}
        self._inputs = _telling_words([row.text for row in sample.values()])
        self._answers = _telling_words([row.expected or "" for row in sample.values()])
        self._reach: dict[str, NDArray[np.float64]] = {}

    def is_specific(self, point: str) -> bool:
        return any(word in self._inputs or word in self._answers for word in content_words(point))

    def same_point(self, first: str, second: str) -> bool:
        """Whether two instructions are worded alike and are about the same inputs."""
        one, other = content_words(first), content_words(second)
        if _overlap(one, other) < 0.5:
            return False
        subjects = [frozenset(filter(self._inputs.__contains__, words)) for words in (one, other)]
        return _overlap(*subjects) >= 0.5

    def reach(self, point: str) -> NDArray[np.float64]:
        """How far `point` is about each sampled row (0 to 1), by the rare words that they share."""
        if point not in self._reach:
            shared = np.zeros(len(self.place))
            for word in sorted(content_words(point)):
                if len(places := self._inputs.get(word, [])) > 1:
                    shared[places] += math.log(len(shared) / len(places))
            self._reach[point] = shared / (shared.max() or 1)
        return self._reach[point]


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The Jaccard index, which is 1 for two empty sets."""
    either = first | second
    return len(first & second) / len(either) if either else 1.0


def _telling_words(texts: list[str]) -> dict[str, list[int]]:
    """The texts that hold each word, for the words that most texts lack."""
    places = defaultdict(list)
    for place, text in enumerate(texts):
        for word in set(_WORD.findall(text[:_SAMPLED_CHARACTERS].casefold())):
            places[word].append(place)
    return {word: found for word, found in places.items() if len(found) <= len(texts) / 2}
