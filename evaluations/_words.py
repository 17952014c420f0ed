"""What the built-ins take a word to be."""

import regex

# Scripts written without spaces, in which each character counts as a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[\w--{_UNSPACED}]"
_WORD = regex.compile(rf"(?V1){_UNSPACED}|{_LETTER}++(?:(?:'|(?<=\d)[.,](?=\d)){_LETTER}++)*+")
_INSIDE = regex.compile(rf"(?V1)(?<={_LETTER}){_LETTER}|(?<=\d)[.,]\d|(?<=\d[.,])\d")


def words(text: str) -> list[str]:
    """Without punctuation, but "don't" and "1,200.50" are one word each."""
    return _WORD.findall(text.replace("\u2019", "'"))


def is_inside_word(text: str, position: int) -> bool:
    return _INSIDE.match(text, position) is not None
