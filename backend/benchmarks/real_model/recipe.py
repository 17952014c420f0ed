"""The recipe that needs no search: one reflection over labelled rows, and examples as turns."""

import json
from collections import Counter
from pathlib import Path

from benchmarks.real_model.meter import Meter
from benchmarks.real_model.tasks import Cells, Task
from promptgrove.core.prompting.example_turns import with_examples, with_nearest
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.rendering import PromptTemplate
from promptgrove.core.prompting.templates import escape
from promptgrove.optimizer.replies import read_reply

ROWS_READ, EXAMPLES, NEAREST = 150, 30, 8
REQUEST = """\
This is the system prompt of an application that runs on the language model {model}:

<current_prompt>
{prompt}
</current_prompt>

These are inputs that it gets, each with the right answer:

{rows}

Study them, and write a better system prompt, with which that model will answer new inputs \
correctly. Say what each answer means, how to tell similar cases apart, and the exact answer \
format. Reply with the complete prompt between <new_prompt> and </new_prompt>."""


def reflected(meter: Meter, kept: Path) -> Prompt:
    """The recipe and its half share one reflection, which `kept` holds with what it spent."""
    task = meter.task
    if not kept.exists():
        rows = [f"{_asked(task, row)}\n=> {row['expected']}" for row in task.search[:ROWS_READ]]
        system = task.prompt.texts()["system"]
        reply = meter.reflect(
            REQUEST.format(model=meter.models["task"].name, prompt=system, rows="\n\n".join(rows))
        )
        written = read_reply(reply, False, {"system": system}).texts["system"]
        kept.write_text(json.dumps({"system": written, "spent": meter.spent}))
    saved = json.loads(kept.read_text())
    meter.spent = Counter(saved["spent"])
    return task.prompt.with_texts({"system": escape(saved["system"])})


def with_even_examples(prompt: Prompt, task: Task) -> Prompt:
    """The answers take turns. Where they all differ, the first rows are taken."""
    repeats, turns = Counter[str](), []
    for row in task.search:
        turns.append(repeats[row["expected"]])
        repeats[row["expected"]] += 1
    chosen = sorted(sorted(range(len(turns)), key=turns.__getitem__)[:EXAMPLES])
    return with_examples(prompt, [(task.search[i], task.search[i]["expected"]) for i in chosen])


def with_nearest_rows(prompt: Prompt, task: Task) -> Prompt:
    return with_nearest(prompt, [(row, row["expected"]) for row in task.search], NEAREST)


def _asked(task: Task, row: Cells) -> str:
    return str(PromptTemplate(task.prompt, row).messages(row)[-1]["content"])
