"""Test cases that a model writes: what it is asked, and what is taken from its reply."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from promptgrove.core.data.roles import ORIGIN_COLUMN, Roles
from promptgrove.core.prompting.conversations import lists_turns
from promptgrove.core.text.excerpts import shorten
from promptgrove.optimizer.words import clip

GENERATED = "generated"
MOST_CASES = 500
MOST_AVOIDED_SHOWN = 40

Difficulty = Literal["easy", "medium", "hard", "adversarial"]
DIFFICULTIES: dict[Difficulty, str] = {
    "easy": "easy: plain, common inputs",
    "medium": "of medium difficulty: realistic inputs that take some care",
    "hard": "hard: ambiguous, incomplete or unusual inputs",
    "adversarial": "adversarial: inputs that try to mislead it, or to make it break its rules",
}

_Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=20_000, pattern=r"^[^\x00]*$")
]
_Filled = Annotated[_Text, Field(min_length=1)]
_PLACEHOLDER = re.compile(r"<[^<>]*>|\.{3}|…|")


class GeneratedCase(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    inputs: dict[_Filled, _Filled] = Field(min_length=1, max_length=100)
    expected: _Text | None = None
    category: _Filled
    difficulty: Difficulty
    rubric: _Filled = Field(description="What a good answer must do, in plain words.")


@dataclass(frozen=True)
class Brief:
    """What the cases are for. `examples` must hold no test row."""

    inputs: Sequence[str]
    task: str = ""
    prompts: Sequence[str] = ()
    conversation: str | None = None  # the input that lists a user's turns
    with_expected: bool = False
    labels: Sequence[str] = ()  # the only answers, if the task is to choose one
    examples: Sequence[Mapping[str, str]] = ()
    weakest: Sequence[str] = ()


def is_generated(cells: Mapping[str, str]) -> bool:
    return cells.get(ORIGIN_COLUMN) == GENERATED


def name_for(part: str, taken: Iterable[str | None]) -> str:
    """Of a case's own part, such as its rubric, where an input may be called that too."""
    return f"case_{part}" if any(name and name.casefold() == part for name in taken) else part


def cells_of(case: GeneratedCase, roles: Roles, columns: Sequence[str]) -> dict[str, str]:
    """A cell for each of `columns`, and then for the parts of the case that have no column yet."""
    spelled = {column.casefold(): column for column in columns}
    answer = {roles.expected: case.expected or ""} if roles.expected else {}
    taken = [*roles.inputs, roles.expected]

    def column_of(part: str) -> str:
        return spelled.get(name := name_for(part, taken), name)

    category = None if roles.category in taken else roles.category
    parts = {
        category or column_of("category"): case.category,
        column_of("difficulty"): case.difficulty,
        column_of("rubric"): case.rubric,
        ORIGIN_COLUMN: GENERATED,
    }
    return dict.fromkeys([*columns, *answer], "") | parts | answer | case.inputs


def cases_request(
    brief: Brief, difficulty: Difficulty, count: int, written: Sequence[GeneratedCase], room: int
) -> str:
    parts = ["You write test cases for an application built on a language model."]
    if brief.task:
        parts.append(f"Its task: {clip(brief.task, room // 5)}")
    for prompt in brief.prompts:
        shown = clip(prompt, room // (3 * len(brief.prompts)))
        parts.append(f"Its prompt:\n<prompt>\n{shown}\n</prompt>")
    if brief.examples:
        size = room // (6 * len(brief.examples))
        lines = [clip(json.dumps(dict(one), ensure_ascii=False), size) for one in brief.examples]
        parts.append("\n".join(["Some real inputs, to show their style:", *lines]))
    if brief.weakest:
        parts.append(f"It does worst on: {'; '.join(map(shorten, brief.weakest))}. Aim at that.")
    if written:
        recent = written[-min(MOST_AVOIDED_SHOWN, room // 800 + 1) :]
        lines = [f"- {shorten(' | '.join(case.inputs.values()), 120)}" for case in recent]
        parts.append("\n".join(["These cases exist, so write about other things:", *lines]))
    cases = "1 new test case. It is" if count == 1 else f"{count} different test cases. They are"
    parts.append(
        f"Write {cases} {DIFFICULTIES[difficulty]}. Reply with one JSON object for each case, "
        f"and nothing else, in this form:\n{json.dumps(_form(brief), ensure_ascii=False)}"
    )
    return "\n\n".join(parts)


def _form(brief: Brief) -> dict[str, object]:
    form: dict[str, object] = {name: f"<the {name} that it is given>" for name in brief.inputs}
    if brief.conversation:
        form[brief.conversation] = ["<the user's first message>", "<the user's next message>"]
    if brief.with_expected:
        answer = f"one of: {', '.join(brief.labels)}" if brief.labels else "the right answer"
        form[name_for("expected", brief.inputs)] = f"<{answer}>"
    form[name_for("category", brief.inputs)] = "<the kind of case, in one or two words>"
    form[name_for("rubric", brief.inputs)] = "<one sentence on what a good answer must do>"
    return form


def read_cases(reply: str, brief: Brief, difficulty: Difficulty) -> Iterator[GeneratedCase | None]:
    """Each whole case in the reply, and None for each that lacks a part."""
    for found in _objects(reply, {name.casefold() for name in brief.inputs}):
        inputs = {name: _text(found.get(name.casefold())) for name in brief.inputs}
        expected = _text(found.get(name_for("expected", inputs))) if brief.with_expected else None
        if brief.labels and expected:
            expected = {label.casefold(): label for label in brief.labels}.get(expected.casefold())
        has_turns = not brief.conversation or lists_turns(inputs[brief.conversation])
        try:
            case = GeneratedCase(
                inputs=inputs,
                expected=expected,
                category=_text(found.get(name_for("category", inputs))),
                difficulty=difficulty,
                rubric=_text(found.get(name_for("rubric", inputs))),
            )
        except ValidationError:
            yield None
        else:
            yield case if has_turns and (expected or not brief.with_expected) else None


def _objects(reply: str, inputs: set[str]) -> Iterator[dict[str, Any]]:
    """The JSON objects that name an input, whatever list, fence or talk surrounds them."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for opening in re.finditer(r'\{\s*"', reply):
        if opening.start() < end:
            continue
        try:
            value, after = decoder.raw_decode(reply, opening.start())
        except (ValueError, RecursionError):
            continue
        folded = {key.casefold(): part for key, part in value.items()}
        if inputs & folded.keys():
            end = after
            yield folded


def _text(value: object) -> str:
    """Empty for a part that is missing, or that was copied from the form."""
    first = value[0] if isinstance(value, list) and value else value
    if first is None or (isinstance(first, str) and _PLACEHOLDER.fullmatch(first.strip())):
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
