"""Signatures tell that a text lacks some words without reading it, whatever the letter case.

A text's signature has a bit set for every run of four bytes in it. Words can be in the text only if
all of their bits are. Signatures are cut into bands, so that a search reads only those it needs.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

BANDS = 128
_RUN = 4
_MIXER = np.uint32(2654435761)
_LEAST_BITS, _MOST_BITS = 10, 20  # as powers of two


def sign(texts: Sequence[str]) -> NDArray[np.uint8]:
    """By band and text. Each has one or two bits for a character, so most of them stay clear."""
    usual = sum(map(len, texts)) // len(texts)
    power = min(max(usual.bit_length(), _LEAST_BITS), _MOST_BITS)
    signatures = np.empty((len(texts), 2**power // 8), np.uint8)
    for signature, text in zip(signatures, texts, strict=True):
        flags = np.zeros(2**power, bool)
        flags[(_hashes(text) >> (32 - power)).astype(np.intp)] = True
        signature[:] = np.packbits(flags, bitorder="little")
    return signatures.reshape(len(texts), BANDS, -1).swapaxes(0, 1)


class Wanted:
    """What a text's signature must have, if these words are in it."""

    def __init__(self, words: str) -> None:
        self.bands: dict[int, list[int]] = {}  # none if the words are too short to tell
        for mixed in set(_hashes(words).tolist()):
            band, rest = divmod(mixed * BANDS, 2**32)
            self.bands.setdefault(band, []).append(rest)

    def is_missing(self, band: int, signatures: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """By text, from this band of their signatures."""
        bits = np.array(self.bands[band]) * signatures.shape[1] * 8 >> 32
        return np.asarray(((signatures[:, bits // 8] >> bits % 8) & 1 == 0).any(axis=1))


def _hashes(text: str) -> NDArray[np.uint32]:
    # Databases and regular expressions take the Turkish forms of i for one letter too.
    folded = text.casefold().replace("\u0131", "i").replace("\u0307", "").encode(errors="replace")
    runs = np.ndarray(max(len(folded) - _RUN + 1, 0), "<u4", folded, strides=(1,))
    return np.asarray(runs * _MIXER)
