"""A first experiment file for a dataset, to be edited."""

import json
import os
from pathlib import Path

from promptgrove.core.roles import Roles, guess_roles
from promptgrove.core.templates import escape
from promptgrove.experiments.loading import bare_user_template
from promptgrove.llm.transports.local import EMBEDDED_MODEL
from promptgrove.tabular.table import Table

MOST_CLASSES = 30
LONGEST_CLASS = 60
LONGEST_EXACT_ANSWER = 40


def starter_experiment(table: Table, dataset: Path, folder: Path, model: str | None) -> str:
    """The text of a file that will lie in `folder`."""
    roles = guess_roles(table.columns, table.rows)
    answers = _answers(table, roles)
    named = roles.model_dump(exclude={"inputs", "output", "label"}, exclude_none=True)
    lines = [
        "dataset:",
        f"  path: {_quoted(Path(os.path.relpath(dataset, folder)).as_posix())}",
        *(f"  {role}: {_quoted(column)}" for role, column in named.items()),
        "",
        "prompt:",
        f"  system: {_quoted(_instruction(answers))}",
        f"  user: {_quoted(bare_user_template(roles.inputs))}",
        "",
        "# A litellm name such as openai/gpt-4o-mini, any name with a base_url, or local/ and a",
        "# Hugging Face repository, which needs no key.",
        "model:",
        f"  name: {_quoted(model or EMBEDDED_MODEL)}",
        "  temperature: 0",
        "",
        "evaluators:",
        f"  - {_evaluator(answers)}",
        "",
        "optimize:",
        f"  max_calls: {1000 if model else 400}  # calls to the model, the final test included",
    ]
    return "\n".join(lines) + "\n"


def _answers(table: Table, roles: Roles) -> list[str]:
    place = table.columns.index(roles.expected) if roles.expected else None
    return [] if place is None else [row[place].strip() for row in table.rows if row[place].strip()]


def _instruction(answers: list[str]) -> str:
    classes = sorted(set(answers))
    repeated = len(classes) <= min(MOST_CLASSES, len(answers) / 4)
    if classes and repeated and max(map(len, classes)) <= LONGEST_CLASS:
        return escape(f"Classify the input. Reply with only one of: {', '.join(classes)}.")
    return "Answer the input. Reply with the answer only." if answers else "Answer helpfully."


def _evaluator(answers: list[str]) -> str:
    if not answers:
        return 'judge: "Is the output a correct and complete answer to the input?"'
    if all(answer.startswith("{") for answer in answers):
        return "function: json_fields"
    short = sum(map(len, answers)) / len(answers) <= LONGEST_EXACT_ANSWER
    return f"function: {'exact_match' if short else 'token_f1'}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # a JSON string is a YAML string too
