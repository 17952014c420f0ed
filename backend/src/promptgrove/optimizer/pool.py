"""The candidates of one search, with what is needed to add to them."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest

import numpy as np

from promptgrove.core.agents.file_texts import format_of
from promptgrove.core.data.answer_labels import classes_among
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.prompt_texts import Place
from promptgrove.optimizer.changes import add_whole, write
from promptgrove.optimizer.checks import HAND_TUNED, Limits
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.problem import Problem
from promptgrove.optimizer.selection import selection_for
from promptgrove.optimizer.state import Candidate, Edit, Reflection, SearchState
from promptgrove.optimizer.words import Vocabulary, prose_of

ROOM_TO_GROW = 6000  # characters
MIN_INSTRUCTION_LENGTH = 40  # a user template with less text only lays out the row
MIN_TURN_LENGTH = 200  # an earlier turn with less text is the owner's own example
SHORTEST_HELD_ROW = 12  # characters; less may stand in a prompt by chance
SAMPLED_ROWS = 1000  # whose words are indexed


class Pool:
    def __init__(self, problem: Problem, options: SearchOptions, state: SearchState) -> None:
        self.problem, self.options, self.state = problem, options, state
        self.memory = state.memory
        self.names = list(problem.starts[0])
        self.are_files = problem.are_files
        self.plain = descriptions_in(problem.places)
        self.evolving = evolving(problem.starts[0], options, self.are_files, problem.places)
        self.selection = selection_for(options)
        self.max_length = options.max_length or (
            default_max_length(problem.starts) + problem.example_room
        )
        weights = options.objectives
        self.is_frugal = weights.cost + weights.latency + weights.length > 0
        self.is_hand_tuned = any(len(problem.starts[0][n]) >= HAND_TUNED for n in self.evolving)

    @cached_property
    def examples_text(self) -> str | None:
        """The text that takes inline examples. A JSON or YAML file cannot, nor a description."""
        if self.are_files:
            # Of a pipeline's steps, the one that gives the answers is likely to name them.
            answers = {row.expected.casefold() for row in self.problem.rows if row.expected}
            named = {
                name: sum(word in answers for word in set(re.findall(r"[\w-]+", text.casefold())))
                for name, text in self.problem.starts[0].items()
                if not format_of(name)
            }
            return max(named, key=named.__getitem__, default=None)
        open_system = "system" in self.names and self.options.evolve != "user"
        prose = (name for name in self.evolving if name not in self.plain)
        return "system" if open_system else next(prose, None)

    @property
    def takes_examples(self) -> bool:
        form = self.problem.example_form
        possible = form == "turns" or (form == "inline" and self.examples_text is not None)
        return self.options.worked_examples and possible

    @property
    def takes_nearest(self) -> bool:
        problem, wanted = self.problem, self.options.nearest_examples > 0
        return wanted and problem.takes_nearest and problem.example_form == "turns"

    @property
    def may_reflect(self) -> bool:
        cap = self.options.max_reflections
        return cap is None or self.state.reflections < cap

    @property
    def reflections_are_mostly_unusable(self) -> bool:
        usable = sum(bool(candidate.request) for candidate in self.state.candidates)
        return len(self.state.rejections) >= 4 * usable + 3

    def wants_study(self, leader: Candidate) -> bool:
        """Not while the prompt has yet to fail, or is over its cap and must first be shortened."""
        failed = any(score is not None and score < 1 for score in leader.scores.values())
        return (failed or bool(self.noted_rows)) and leader.length <= self.max_length

    def limits(self, changes: Collection[int]) -> Limits:
        """For the instructions of a prompt with these changes."""
        examples = self.length(changes) - length_of(self.instructions(changes))
        cap = self.options.max_length
        is_over = length_of(self.problem.starts[0]) > self.max_length
        return Limits(
            max_length=cap - examples if cap else default_max_length(self.problem.starts),
            locked=self.options.locked,
            plain=self.plain,
            are_files=self.are_files,
            may_rewrite=self.is_frugal or is_over,
        )

    def original(self, candidate: Candidate) -> dict[str, str]:
        """The texts of the starting prompt that it descends from."""
        while candidate.parents:
            candidate = self.state.candidates[candidate.parents[0]]
        return candidate.texts

    def queue(self, asked: Reflection) -> None:
        asked.sample = f"search {self.options.seed} reflection {self.state.reflections}"
        self.memory.reflections.append(asked)
        self.state.reflections += 1

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary({row: self.problem.rows[row] for row in self.row_order[:SAMPLED_ROWS]})

    @cached_property
    def labels(self) -> list[str]:
        return classes_among(row.expected for row in self.problem.rows)

    @cached_property
    def row_order(self) -> list[int]:
        """The order in which rows are first run."""
        rng = np.random.default_rng(self.options.seed)
        return list(rng.permutation(len(self.problem.rows)).tolist())

    @cached_property
    def noted_rows(self) -> list[int]:
        """Rows with a written note, and then those with only a thumb down."""
        notes = {row: self.problem.rows[row].notes for row in self.row_order}
        written = [row for row in notes if any(note.text for note in notes[row])]
        disliked = [row for row in notes if any(note.thumb == "down" for note in notes[row])]
        return list(dict.fromkeys(written + disliked))

    def add_starts(self) -> None:
        known: dict[tuple[str, str], int] = {}
        starts = zip_longest(self.problem.starts, self.problem.given_examples)
        for number, (start, given) in enumerate(starts):
            for key in start.items():
                if key not in known:
                    known[key] = add_whole(self.memory, key[0], key[1], len(self.state.candidates))
            changes = {known[key] for key in start.items()}
            if self.holding(changes) is None:
                text = "\n".join([*start.values(), given or ""])
                candidate = self.add(changes, "start", [])
                candidate.start, candidate.quoted_rows = number, self._rows_in(text)

    def _rows_in(self, text: str) -> list[int]:
        """Rows that a starting prompt has as examples already, as an earlier winner does."""
        held = [
            index
            for index, row in enumerate(self.problem.rows)
            if length_of(row.inputs) >= SHORTEST_HELD_ROW
            and all(value.strip() in text for value in row.inputs.values())
        ]
        return held if len(held) < len(self.problem.rows) else []

    def add(self, changes: Collection[int], edit: Edit, parents: list[int]) -> Candidate:
        held = [self.memory.changes[i] for i in sorted(changes)]
        candidate = Candidate(
            id=len(self.state.candidates),
            parents=parents,
            edit=edit,
            start=self.state.candidates[parents[0]].start if parents else 0,
            texts=self.texts(changes),
            examples=[e for change in held if not change.nearest_sent for e in change.turns],
            nearest=[e for change in held if change.nearest_sent for e in change.turns],
            nearest_sent=sum(change.nearest_sent for change in held),
            length=self.length(changes),
            changes=sorted(changes),
            example_rows=list(dict.fromkeys(row for change in held for row in change.rows)),
            round=self.state.rounds,
            born_at_calls=self.state.calls,
        )
        self.state.candidates.append(candidate)
        return candidate

    def holding(self, changes: Collection[int]) -> Candidate | None:
        """The candidate that has exactly these changes."""
        wanted = sorted(changes)
        return next((c for c in self.state.candidates if c.changes == wanted), None)

    def instructions(self, changes: Collection[int]) -> dict[str, str]:
        """The texts without worked examples, which is what reflections read and edit."""
        return {name: write(self.memory, changes, name) for name in self.names}

    def texts(self, changes: Collection[int]) -> dict[str, str]:
        return self.with_examples(self.instructions(changes), changes)

    def length(self, changes: Collection[int]) -> int:
        turns = sum(self.memory.changes[i].growth for i in changes if self.memory.changes[i].turns)
        return length_of(self.texts(changes)) + turns

    def with_examples(self, texts: Mapping[str, str], changes: Collection[int]) -> dict[str, str]:
        sets = [self.memory.changes[i] for i in sorted(changes)]
        examples = [change.added for change in sets if change.rows and change.added]
        if not examples or (name := self.examples_text) is None:
            return dict(texts)
        block, text = "\n\n".join(["Examples:", *examples]), texts[name].strip()
        # A user message ends with the row, so that the answer follows it.
        parts = [block, text] if name == "user" else [text, block]
        return {**texts, name: "\n\n".join(filter(None, parts))}


def descriptions_in(places: Mapping[str, Place]) -> set[str]:
    return {name for name, place in places.items() if place.kind == "description"}


def length_of(texts: Mapping[str, str]) -> int:
    return sum(map(len, texts.values()))


def default_max_length(starts: Sequence[Mapping[str, str]]) -> int:
    return 2 * max(map(length_of, starts)) + ROOM_TO_GROW


def evolving(
    start: Mapping[str, str],
    options: SearchOptions,
    are_files: bool = False,
    places: Mapping[str, Place] | None = None,
) -> list[str]:
    if are_files:
        if options.evolve != "auto":
            raise InputError('"evolve" is for prompts. For an agent, list the files to change.')
        return list(start)
    if options.evolve == "auto":
        by_kind = {"user": MIN_INSTRUCTION_LENGTH, "turn": MIN_TURN_LENGTH}
        least = {name: by_kind.get(place.kind, 1) for name, place in (places or {}).items()}
        least["user"] = MIN_INSTRUCTION_LENGTH
        prose = {name: len(prose_of(text)) for name, text in start.items()}
        names = [name for name in start if prose[name] >= least.get(name, 1)]
        return names or ["system" if "system" in start else next(iter(start))]
    names = ["system", "user"] if options.evolve == "both" else [options.evolve]
    for name in names:
        if name not in start:
            raise InputError(f'"evolve" names the {name} template, which this prompt lacks.')
    return names
