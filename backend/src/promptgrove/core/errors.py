"""Errors whose message is written for the user, and shown without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class PromptgroveError(Exception):
    """Promptgrove could not do what was asked, and the message says why."""


class InputError(PromptgroveError):
    """What the user gave cannot be used."""


class NotFoundError(PromptgroveError):
    """What the user named does not exist."""


class ConflictError(PromptgroveError):
    """The request clashes with what is stored or running."""


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most like, whatever the letter case."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error about an unknown name."""
    match = nearest(name, known)
    return f' Did you mean "{match}"?' if match is not None else ""
