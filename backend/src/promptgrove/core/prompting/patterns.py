"""A prompt's turns as a pattern, which finds the values in the messages that they rendered to.

Messages are laid end to end as one text, between marks with a NUL, which no stored text holds.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from promptgrove.core.prompting.mustache import Token, parse
from promptgrove.core.prompting.prompt import templated_in
from promptgrove.core.prompting.prompt_texts import SYSTEM_ROLES, Turn, value_at
from promptgrove.core.prompting.templates import turns_section_on

MARK, MESSAGE, PART, END = "\0", "\0M", "\0P", "\0E"
MOST_TRIES = 5_000  # ways of going on; a text made to mislead would otherwise take for ever


def flattened(messages: Sequence[Mapping[str, Any]]) -> str:
    pieces = []
    for message in messages:
        pieces += [MESSAGE, message["role"]]
        for text in _texts_in(message):
            pieces += [PART, text.replace(MARK, "")]
    return "".join(pieces) + END


def _texts_in(message: Mapping[str, Any]) -> list[str]:
    content = message.get("content")
    if not isinstance(content, list):
        return [content] if content else []
    texts = (value_at(part, path) for part in content for path in templated_in(part)[:1])
    return [text for text in texts if text and isinstance(text, str)]


@dataclass(frozen=True)
class Match:
    values: dict[str, str]  # by the names in the tags
    histories: dict[str, slice]  # of the messages


class _Try(NamedTuple):
    step: int
    at: int
    spans: dict[str, tuple[int, int]]
    flags: dict[str, bool]
    open: tuple[Token, int] | None = None  # a value whose end is not known yet, and its start


class Pattern:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self._steps = [step for place, turn in enumerate(turns) for step in _steps(place, turn)]
        self._steps.append(Token("literal", END))
        self._ends: dict[int, int] = {}
        self._histories = {step.text for step in self._steps if step.kind == "history"}
        opened, fixed = [], [""]
        for index, step in enumerate(self._steps):
            if step.kind in ("section", "inverted"):
                opened.append(index)
            elif step.kind == "end":
                self._ends[opened.pop()] = index
            elif step.kind == "literal" and not opened and MARK not in step.text:
                fixed.append(step.text)
        self._longest = max(fixed, key=len)
        self.own_characters = sum(len(text.strip()) for text in fixed)

    def matches(self, text: str, lengths: Mapping[str, int] | None = None) -> Iterator[Match]:
        """Each way in which `flattened` messages fit. In the first, early values are shortest."""
        tries = [_Try(0, 0, {}, {})] if self._longest in text else []
        for _ in range(MOST_TRIES + len(self._steps)):
            if not tries:
                return
            now = tries.pop()
            if now.step < len(self._steps):
                tries += self._after(now, text, lengths or {})
            elif match := self._match(now, text):
                yield match

    def _after(self, now: _Try, text: str, lengths: Mapping[str, int]) -> list[_Try]:
        """The ways to go on, the likeliest last."""
        index, at, spans, flags, opened = now
        step = self._steps[index]
        if step.kind == "literal":
            return _past(now, step.text, text)
        if step.kind == "end":
            return [_Try(index + 1, at, spans, flags, opened)]
        if step.kind in ("section", "inverted"):
            enters = step.kind == "section"
            choices = [flags[step.text]] if step.text in flags else [not enters, enters]
            return [
                now._replace(
                    step=(index if on == enters else self._ends[index]) + 1,
                    flags=flags | {step.text: on},
                )
                for on in choices
            ]
        if step.text in spans:
            return _past(now, text[slice(*spans[step.text])], text)
        if opened:  # two values touch, so the first may end anywhere
            closed = _Try(index, at, spans | {opened[0].text: (opened[1], at)}, flags)
            return [closed] if text.startswith(MARK, at) else [now._replace(at=at + 1), closed]
        if step.kind == "variable" and step.text in lengths:
            end = at + lengths[step.text]
            fits = end < len(text) and MARK not in text[at:end]
            return [_Try(index + 1, end, spans | {step.text: (at, end)}, flags)] if fits else []
        return [_Try(index + 1, at, spans, flags, (step, at))]

    def _match(self, done: _Try, text: str) -> Match | None:
        values, histories = {}, {}
        for name, (start, end) in done.spans.items():
            if name in self._histories:
                histories[name] = slice(text.count(MESSAGE, 0, start), text.count(MESSAGE, 0, end))
            else:
                values[name] = text[start:end]
        for name, is_on in done.flags.items():
            # A value that was only tested left no more of itself than this.
            if MARK not in name and is_on != turns_section_on(
                values.setdefault(name, "true" if is_on else "")
            ):
                return None
        return Match(values, histories)


def _past(now: _Try, literal: str, text: str) -> list[_Try]:
    index, at, spans, flags, opened = now
    if opened is None or not literal:
        fits = text.startswith(literal, at)
        return [_Try(index + 1, at + len(literal), spans, flags, opened)] if fits else []
    step, start = opened
    if step.kind == "history":
        if not text.startswith((MESSAGE, END), start):
            return []
        end = text.find(literal, at)
    else:
        end = text.find(literal, at, text.find(MARK, start) + len(literal))
    if end < 0:
        return []
    here = _Try(index + 1, end + len(literal), spans | {step.text: (start, end)}, flags)
    return [now._replace(at=end + 1), here]


def any_text(role: str) -> Turn:
    """For a pattern: a message of that role, whatever it says."""
    return {"role": role, MARK: True}


def _steps(place: int, turn: Turn) -> list[Token]:
    if MARK in turn:
        opening = Token("literal", MESSAGE + turn["role"] + PART)
        return [opening, Token("variable", f"{MARK}{place}")]
    if "history" in turn:
        return [Token("history", turn["history"])]
    steps, may_be_blank = [Token("literal", MESSAGE + turn["role"])], True
    for number, source in enumerate(_texts_in(turn)):
        tokens = parse(source)
        part = [Token("literal", PART), *tokens]
        has_words = _has_words(tokens)
        steps += part if has_words else _optional(f"{place}.{number}", part)
        may_be_blank &= not has_words
    may_go = turn["role"] in (*SYSTEM_ROLES, "assistant") and "tool_calls" not in turn
    return _optional(str(place), steps) if may_go and may_be_blank else steps


def _has_words(tokens: list[Token]) -> bool:
    """Whether it renders to some text, whatever the values."""
    depth = 0
    for token in tokens:
        depth += (token.kind in ("section", "inverted")) - (token.kind == "end")
        if token.kind == "literal" and not depth and token.text.strip():
            return True
    return False


def _optional(name: str, steps: list[Token]) -> list[Token]:
    return [Token("section", MARK + name), *steps, Token("end", MARK + name)]
