"""Bytes to text."""

import math
import re

from charset_normalizer import from_bytes

from promptgrove.core.errors import InputError

# Windows-1252 fits nearly any bytes. These are what Western text does not have: a character of
# UTF-8, or a sign inside a word, where Polish, DOS or an old Mac have a letter.
_NEVER_WESTERN = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80|(?<=[A-Za-z])[\x82\x87-\x89\x8e\x9f\xb3\xb9\xbe\xd5][a-z]"
)
# Whole words of accented letters, as another script gives. A Western text may have a few.
_HARDLY_WESTERN = re.compile(
    rb"[\x80-\xff]{4,}|(?:[\x80-\xff][\x40-\xff]){4,}|(?<!\w)[\xc0-\xff]{2,3}(?![\w\x80-\xff])"
)
_ASCII = bytes(range(128))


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
    if match.encoding == "cp1252":
        _check_western(data)
    return str(match).removeprefix("\ufeff"), match.encoding.replace("_", "-")


def _check_western(data: bytes) -> None:
    """Refuse what would be read as nonsense. Which encoding it is in is for the user to say."""
    odd = _NEVER_WESTERN.search(data)
    in_words = sum(len(word[0]) for word in _HARDLY_WESTERN.finditer(data))
    if 2 * in_words > len(data.translate(None, _ASCII)):
        odd = _HARDLY_WESTERN.search(data)
    if odd:
        line = data.count(b"\n", 0, odd.start()) + 1
        raise InputError(
            f'The file is not UTF-8, and in Windows-1252 line {line} would have "'
            f'{odd[0][:20].decode("cp1252")}". Save it as UTF-8, or name its encoding, such as '
            "cp1251 for Russian or cp1250 for Polish."
        )
