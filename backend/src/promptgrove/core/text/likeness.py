"""How alike texts are: the cosine of their TF-IDF over runs of four characters.

Runs of characters need no stemming, and work for languages that are written without spaces.
"""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

COMPARED_CHARACTERS = 2000
_BUCKETS = 8192


def similarities(texts: Sequence[str]) -> NDArray[np.float64]:
    """The cosine between each two texts."""
    vectors, _ = _vectors(texts)
    return np.asarray(vectors @ vectors.T)


class TextIndex:
    """Finds those of some texts that are most like another."""

    def __init__(self, texts: Sequence[str]) -> None:
        vectors, rarity = _vectors(texts)
        self._owners, self._runs = np.nonzero(vectors)
        self._weights = vectors[self._owners, self._runs] * rarity[self._runs]
        self._size = len(texts)

    def closest(self, text: str, count: int) -> list[int]:
        """Their places, the closest first."""
        has = np.zeros(_BUCKETS)
        has[_runs(text)] = 1
        alike = np.bincount(self._owners, self._weights * has[self._runs], self._size)
        # Rounded, so that the last bits of one machine's arithmetic break no tie.
        return list(np.argsort(-alike.round(6), kind="stable")[:count].tolist())


def _vectors(texts: Sequence[str]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A unit vector for each text, and the rarity of each run."""
    counts = np.zeros((len(texts), _BUCKETS))
    for vector, text in zip(counts, texts, strict=True):
        vector[_runs(text)] = 1
    rarity = np.log((len(texts) + 2) / (counts.sum(axis=0) + 1))
    vectors = counts * rarity
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors, rarity


def _runs(text: str) -> list[int]:
    padded = f" {text[:COMPARED_CHARACTERS].casefold()} "
    runs = (padded[i : i + 4].encode(errors="replace") for i in range(len(padded) - 3))
    return [zlib.crc32(run) % _BUCKETS for run in runs]
