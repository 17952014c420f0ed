"""Bytes to text."""

import math

from charset_normalizer import from_bytes

from promptgrove.core.errors import InputError


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text without its byte-order mark, and the name of the encoding used."""
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except UnicodeError as error:
            raise InputError(f"The file is not {encoding} ({error}). Name another.") from None
    # The first of these that fits the bytes wins. Judging how natural the text looks is turned off
    # (a sample of one character, no threshold): it takes a short UTF-8 file with "€5" for cp1252.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if match is None:
        raise InputError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8, or name its encoding."
        )
    return str(match).removeprefix("\ufeff"), match.encoding.replace("_", "-")
