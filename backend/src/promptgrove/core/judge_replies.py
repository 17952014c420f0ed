"""Finding the judge's own verdict in a reply that may be loose, broken, or quote other scores."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from promptgrove.core.scoring import ScoringError

# Each failed decode may cost the length of the text, so a cap on them keeps the time linear.
_MAX_BROKEN_OBJECTS = 50

_SCORE_KEYS = ("score", "verdict", "rating", "grade", "pass", "passed")
_REASON_KEYS = ("reason", "reasoning", "explanation", "rationale", "feedback")

_WORD = r"(?:pass(?:ed)?|fail(?:ed)?|yes|no(?! [a-z])|true|false)\b"
_NUMBER = r"[-+]?\d++(?:[.,]\d++)?+(?:e[-+]?\d++)?+%?"
# A range or a choice is taken whole, so that "3-4" is refused and not read as 3.
_SCORE = (
    rf"(?:{_WORD}|{_NUMBER})"
    rf"(?:[\"']? ?(?:/|\||-|\u2013|to\b|or\b|out of\b) ?[\"']?(?:{_WORD}|{_NUMBER}))?"
)
_LABELLED = re.compile(
    r"(?:\b(?:final|overall|my) )?(?P<quote>[\"']?)\b(?:score|verdict|rating|grade)(?P=quote)"
    rf"[* ]{{0,4}}[:=][\s*\"'\[]{{0,12}}(?P<score>{_SCORE})",
    re.IGNORECASE,
)
_BARE_LINE = re.compile(rf"[*\"'`\[ ]*+(?P<score>{_SCORE})[*\"'`\].! \r]*+", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*+"')
_LOOSE_REASON = re.compile(
    rf"[\s{{*\"']*+(?:{'|'.join(_REASON_KEYS)})[*\"' ]*+:[\s*]*+[\"']?", re.IGNORECASE
)
_FENCE = re.compile(r"```(?:json)?")
_DECODER = json.JSONDecoder(strict=False)  # models put raw line breaks in strings


class _Form(IntEnum):
    """How a score is written, from the least like a verdict to the most."""

    BARE = 0  # a first or last line that holds only a score
    IN_PASSING = 1  # "score: 4" inside a sentence
    STATED = 2  # the same at the start of a line or sentence, or as a key
    REASONED = 3  # the JSON object that was asked for


@dataclass(frozen=True)
class Verdict:
    score: str  # as written, in lower case
    reason: str
    form: _Form
    start: int
    end: int


def own_verdict(reply: str, output: str) -> Verdict:
    """The verdict that the judge gives, as opposed to any that it repeats from `output`."""
    found = list(_verdicts(reply))
    if not found:
        raise ScoringError("The judge's reply holds no score.", reply)
    claimed = {(claim.score, claim.reason) for claim in _verdicts(output)}
    claimed |= {(score, "") for score, _ in claimed}

    def is_new(verdict: Verdict) -> bool:
        return (verdict.score, verdict.reason) not in claimed

    own = [verdict for verdict in found if is_new(verdict)]
    last = max(found, key=lambda verdict: (verdict.end, verdict.form))
    if _concludes(last, reply, output):  # a judge may agree with the output
        own.append(last)
    if not own:
        raise ScoringError("The judge's reply only repeats a score from the output.", reply)
    best = max(own, key=lambda verdict: (verdict.form, is_new(verdict), verdict.start))
    return best if best.reason else replace(best, reason=_text_around(best, reply))


def _verdicts(text: str) -> Iterator[Verdict]:
    prose_start = 0
    for value, start, end in _json_objects(text):
        yield from _labelled_verdicts(text, prose_start, start)
        prose_start = end
        if verdict := _object_verdict(value, start, end):
            yield verdict
    yield from _labelled_verdicts(text, prose_start, len(text))
    yield from _bare_verdicts(text)


def _json_objects(text: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    position = broken = 0
    while broken < _MAX_BROKEN_OBJECTS and (opening := _OBJECT_START.search(text, position)):
        try:
            value, position = _DECODER.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            position, broken = opening.end(), broken + 1
        else:
            yield value, opening.start(), position


def _object_verdict(value: dict[str, Any], start: int, end: int) -> Verdict | None:
    fields = {key.lower(): field for key, field in value.items()}
    key = next((key for key in _SCORE_KEYS if key in fields), None)
    if key is None:
        # A wrapper such as {"evaluation": {...}}, but not an object quoted as the reason.
        name, inner = next(iter(fields.items()))
        is_wrapper = len(fields) == 1 and isinstance(inner, dict) and name not in _REASON_KEYS
        return _object_verdict(inner, start, end) if is_wrapper and inner else None
    reason = next((_as_text(fields[key]) for key in _REASON_KEYS if fields.get(key)), "")
    form = _Form.REASONED if reason else _Form.STATED
    return Verdict(_as_text(fields[key]).strip().lower(), reason, form, start, end)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _labelled_verdicts(text: str, start: int, end: int) -> Iterator[Verdict]:
    for match in _LABELLED.finditer(text, start, end):
        before = text[max(0, match.start() - 40) : match.start()].rstrip(" \t*#-")
        stated = before.endswith(("\n", ".", "!", "?", "{")) or not before or match["quote"]
        form = _Form.STATED if stated else _Form.IN_PASSING
        yield Verdict(match["score"].lower(), "", form, *match.span())


def _bare_verdicts(text: str) -> Iterator[Verdict]:
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    first_break, last_break = text.find("\n", start, end), text.rfind("\n", start, end)
    lines = [(start, first_break), (last_break + 1, end)] if first_break >= 0 else [(start, end)]
    for line in lines:
        if match := _BARE_LINE.fullmatch(text, *line):
            yield Verdict(match["score"].lower(), "", _Form.BARE, *line)


def _concludes(verdict: Verdict, reply: str, output: str) -> bool:
    """Whether the verdict ends the reply as the judge's own words would, and not as a quotation."""
    before = _FENCE.sub("", reply[: verdict.start]).rstrip(" \t*#-")
    return (
        verdict.form in (_Form.STATED, _Form.BARE)
        and not reply[verdict.end :].strip(" \t\r\n*`\"'.,]}")
        and (not before or before.endswith(("\n", ".", "!", "?", ",")))
        and not before.rstrip().endswith(":")
        and "".join(_FENCE.sub("", reply).split()) not in "".join(output.split())
    )


def _text_around(verdict: Verdict, reply: str) -> str:
    """The reasoning of a reply that is not the JSON asked for."""
    before = _FENCE.sub("", reply[: verdict.start]).rstrip(" \t\r\n*#-,{")
    after = _FENCE.sub("", reply[verdict.end :]).lstrip(" \t\r\n*\"'.,]}-")
    text = f"{before}\n{after}".strip()
    if label := _LOOSE_REASON.match(text):
        text = text[label.end() :]
        if label[0].endswith(("'", '"')):
            text = text.rstrip(" \t\r\n,}").removesuffix(label[0][-1])
    return text
