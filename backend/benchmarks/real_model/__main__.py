"""Runs one method on one task with real models, or prints the table of saved runs.

    python -m benchmarks.real_model run banking ours --calls 200 --data DATA --out OUT \\
        --task-url URL --task-model NAME --reflection-url URL --reflection-model NAME
    python -m benchmarks.real_model table OUT

`{run}` in a URL stands for the run's name. Keys are read from TASK_API_KEY and REFLECTION_API_KEY.
"""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.real_model import recipe, with_promptgrove
from benchmarks.real_model.evaluations.grader import grade
from benchmarks.real_model.meter import Meter, Model
from benchmarks.real_model.table import print_tables
from benchmarks.real_model.tasks import READY_MADE, Settings, Task, load_task
from promptgrove.core.prompting.prompt import Prompt

METHODS = ("start", "examples", "reflection", "recipe", "nearest", "gepa", "ours")
USUAL_CALLS = {"gepa": 400, "ours": 200}


def run(args: argparse.Namespace) -> None:
    settings = READY_MADE.get(args.task)
    if settings is None:
        if not args.system:
            raise SystemExit(f"Give a CSV file with --system, or one of: {', '.join(READY_MADE)}.")
        settings = Settings(args.task, args.system, args.user, args.expected, args.max_tokens)
    task = load_task(args.data, settings, args.seed, args.rows, args.dev)
    args.task, args.calls = Path(args.task).stem, args.calls or USUAL_CALLS.get(args.method)
    method = f"{args.method}{args.calls if args.method in USUAL_CALLS else ''}{args.tag}"
    name, side = f"{args.task}-{method}-{args.seed}", "development" if args.dev else "test"
    args.out.mkdir(parents=True, exist_ok=True)

    # A winner is found once, and may then be scored on either side.
    found = args.out / f"{name}.winner.json"
    if not found.exists():
        meter = _meter(task, args, name)
        prompt = _search(meter, args, name)
        found.write_text(json.dumps({"prompt": prompt.as_json(), "spent": meter.spent}, indent=1))
    winner = json.loads(found.read_text())
    if args.no_score:
        return
    scorer, prompt = _meter(task, args, f"{name}-{side}"), Prompt(**winner["prompt"])
    with ThreadPoolExecutor(args.at_once) as threads:
        outputs = list(threads.map(lambda row: scorer.answer(prompt, row), task.scored))
    rows: list[dict[str, Any]] = [
        {**row, "reply": output, "score": grade(output, row["expected"])[0]}
        for row, output in zip(task.scored, outputs, strict=True)
    ]
    result = {"task": args.task, "method": method, "seed": args.seed, "side": side}
    result["score"] = fmean(row["score"] for row in rows)
    result["tokens_a_call"] = scorer.spent["task_input_tokens"] / scorer.spent["task_calls"]
    print(json.dumps(result | {"spent": winner["spent"]}))
    saved = json.dumps(result | winner | {"rows": rows}, indent=1)
    (args.out / f"{name}-{side}.run.json").write_text(saved)


def _meter(task: Task, args: argparse.Namespace, run_name: str) -> Meter:
    given = vars(args)
    models = {
        role: Model(
            given[f"{role}_model"],
            (given[f"{role}_url"] or args.task_url).replace("{run}", run_name),
            given[f"{role}_context"],
            os.environ.get(f"{role.upper()}_API_KEY", ""),
        )
        for role in ("task", "reflection")
    }
    return Meter(task, models)


def _search(meter: Meter, args: argparse.Namespace, name: str) -> Prompt:
    if args.method == "ours":
        folder = args.out.resolve() / name
        return with_promptgrove.optimize(meter, args.calls, args.seed, folder, args.at_once)
    if args.method == "gepa":
        from benchmarks.real_model import with_gepa

        return with_gepa.optimize(meter, args.calls, args.seed)
    prompt = meter.task.prompt
    if args.method in ("reflection", "recipe", "nearest"):
        prompt = recipe.reflected(meter, args.out / f"{args.task}-{args.seed}.reflection.json")
    if args.method == "nearest":
        return recipe.with_nearest_rows(prompt, meter.task)
    has_examples = args.method in ("examples", "recipe")
    return recipe.with_even_examples(prompt, meter.task) if has_examples else prompt


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("table").add_argument("out", type=Path)
    add = commands.add_parser("run").add_argument
    add("task", help=f"one of {', '.join(READY_MADE)}, or a CSV file")
    add("method", choices=METHODS)
    add("--calls", type=int, help="task calls that a search may make")
    add("--data", type=Path, default=Path(), help="the folder of the CSV files")
    add("--out", type=Path, required=True)
    add("--task-url", required=True, help="of an OpenAI-compatible server")
    add("--task-model", required=True)
    add("--task-context", type=int, default=8192, help="tokens")
    add("--reflection-url", help="by default, the task model's")
    add("--reflection-model", required=True)
    add("--reflection-context", type=int, default=128_000, help="tokens")
    add("--seed", type=int, default=0)
    add("--rows", type=int, default=150, help="to score on")
    add("--dev", action="store_true", help="score on held-out rows that are not the test rows")
    add("--no-score", action="store_true", help="only find the winner")
    add("--tag", default="", help="added to the method's name, to keep two versions apart")
    add("--at-once", type=int, default=1, help="task calls in flight")
    add("--system", help="for a CSV file: the starting prompt, in which {labels} lists the answers")
    add("--user", default="{{input}}", help="for a CSV file: the user template")
    add("--expected", default="expected", help="for a CSV file: the column of the answers")
    add("--max-tokens", type=int, default=100, help="for a CSV file: the longest reply")
    args = parser.parse_args()
    print_tables(args.out) if args.command == "table" else run(args)


if __name__ == "__main__":
    main()
