"""The rows that a version's own text holds as examples, whoever put them there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from promptgrove.core.data.row_marks import marks_of
from promptgrove.core.data.splits import input_key
from promptgrove.core.prompting.chat import Message, text_of
from promptgrove.core.prompting.example_turns import with_every_example
from promptgrove.core.prompting.prompt import Prompt, names_in
from promptgrove.core.prompting.prompt_texts import answered_turn
from promptgrove.datasets.marked_rows import inputs_of, rows_with_keys, rows_with_marks
from promptgrove.datasets.row_arrays import test_flags
from promptgrove.datasets.states import dataset_at
from promptgrove.db.arrays import Integers
from promptgrove.db.database import Database, require
from promptgrove.db.tables.prompts import Version
from promptgrove.prompts.stored import prompt_of

CACHED_VERSIONS = 64
SHORTEST_QUOTE = 6  # characters; a shorter line may equal an input by chance
ROWS_OF_A_SEARCH = 8  # a person would hardly pick so many, and never a test row
_QUOTED = re.compile(r'"([^"\n]+)"')


@dataclass(frozen=True)
class Held:
    indexes: Integers
    by_a_search: bool


@lru_cache(CACHED_VERSIONS)
def held_rows(database: Database, dataset_id: int, revision: int, version_id: int) -> Held:
    with database.read() as session:
        dataset = dataset_at(session, dataset_id, revision)
        version = require(session, Version, version_id)
    prompt, inputs = with_every_example(prompt_of(version)), inputs_of(dataset)
    texts = [text_of(cast(Message, turn)) for turn in prompt.messages]
    texts += (version.files or {}).values()
    keys = {input_key(cells) for text in texts for cells in _written_out(text, inputs)}
    indexes = rows_with_keys(database, dataset, keys)
    if turns := list(_in_turns(prompt, dataset.columns)):
        indexes = np.union1d(indexes, rows_with_marks(database, dataset, marks_of(turns[0], turns)))
    has_test_row = test_flags(database, dataset)[indexes].any()
    looks_searched = len(indexes) >= ROWS_OF_A_SEARCH and not has_test_row
    return Held(indexes, bool(prompt.examples) or looks_searched)


def _in_turns(prompt: Prompt, columns: list[str]) -> Iterator[dict[str, str]]:
    """The cells of earlier user turns that are laid out as the row's own turn is."""
    turns = [turn for turn in prompt.messages if turn.get("role") == "user" and not names_in(turn)]
    at = answered_turn(prompt.messages)
    if not turns or at is None or not names_in(prompt.messages[at]):
        return
    from promptgrove.core.prompting.unrendering import Unrendering  # few prompts need it

    layout = Unrendering(Prompt([prompt.messages[at]]), columns)
    for turn in turns:
        if found := layout.recover([Message(role="user", content=turn["content"])]):
            yield found.cells


def _written_out(text: str, inputs: list[str]) -> Iterator[list[str]]:
    """What may be a row's inputs: fields under their names, or else a line or a quotation."""
    names = ["Input"] if len(inputs) == 1 else inputs
    labels = "|".join(map(re.escape, [*names, "Output"]))
    _, *parts = re.split(rf"^({labels}): ", text, flags=re.MULTILINE)
    fields: dict[str, str] = {}
    for label, value in zip(parts[::2], parts[1::2], strict=True):
        if label == "Output" and fields:
            yield [fields.pop(name, "") for name in names]
        elif label != "Output":
            fields[label] = value
    if len(inputs) == 1:
        lines = text.splitlines()
        pieces = (*lines, *(line.partition(": ")[2] for line in lines), *_QUOTED.findall(text))
        yield from ([piece] for piece in pieces if len(piece.strip()) >= SHORTEST_QUOTE)
