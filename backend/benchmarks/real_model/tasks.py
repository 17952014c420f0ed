"""The benchmark's tasks: rows, starting prompts and the scoring that both sides share."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

TEST_ROWS = 100
CLASSIFY = (
    "Classify the user's request into one of these intents: {labels}. "
    "Reply with the intent name only."
)
STARTING_PROMPTS = {
    "snips7": CLASSIFY,
    "clinc_lists9": CLASSIFY,
    # This task's rule (the larger animal) is meant to be found from the feedback.
    "induction_larger_animal": (
        "You are given two animals. Reply with the name of one of them only."
    ),
}


@dataclass(frozen=True)
class Case:
    input: str
    expected: str


@dataclass(frozen=True)
class Task:
    prompt: str
    search: list[Case]
    test: list[Case]


def load_task(folder: Path, name: str, seed: int) -> Task:
    """The seed orders the search rows. The test rows are the same for every seed."""
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    search = [Case(row["input"], row["expected"]) for row in rows if row["split"] != "test"]
    test = [Case(row["input"], row["expected"]) for row in rows if row["split"] == "test"]
    random.Random(seed).shuffle(search)
    random.Random(0).shuffle(test)
    labels = ", ".join(sorted({case.expected for case in search}))
    return Task(STARTING_PROMPTS[name].format(labels=labels), search, test[:TEST_ROWS])


def grade(output: str, expected: str) -> tuple[float, str]:
    """Exact match, apart from letter case and a final full stop, and its feedback."""
    if output.strip().removesuffix(".").casefold() == expected.casefold():
        return 1.0, "Correct."
    return 0.0, f'Wrong. Expected exactly "{expected}".'
