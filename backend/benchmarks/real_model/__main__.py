"""Runs each optimizer on each task and seed, and prints a CSV of test scores and usage.

    cd backend && python -m benchmarks.real_model DATA_FOLDER --base-url URL --out FOLDER

Each run's prompt and reflections are saved in the output folder, and a saved run is not repeated.
"""

import argparse
import json
from dataclasses import asdict
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.real_model import with_gepa, with_promptgrove
from benchmarks.real_model.provider import Provider, Usage
from benchmarks.real_model.tasks import STARTING_PROMPTS, grade, load_task

SIDES = {"gepa": (with_gepa.optimize, 400), "promptgrove": (with_promptgrove.optimize, 200)}
COLUMNS = ["task", "seed", "side", "before", "after", *asdict(Usage()), "words"]


def run(name: str, seed: int, side: str, args: argparse.Namespace) -> dict[str, Any]:
    task = load_task(args.data, name, seed)
    optimize, calls = SIDES[side]
    searcher, tester = (
        Provider(args.base_url, args.model, args.reflection_limit) for _ in range(2)
    )

    def test_score(prompt: str) -> float:
        return fmean(
            grade(tester.answer(prompt, case.input), case.expected)[0] for case in task.test
        )

    best = optimize(task, searcher, calls, seed)
    return {
        "task": name,
        "seed": seed,
        "side": side,
        "before": test_score(task.prompt),
        "after": test_score(best),
        **asdict(searcher.usage),
        "words": len(best.split()),
        "prompt": best,
        "transcript": searcher.transcript,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds TASK.csv, with input, expected and split")
    parser.add_argument("--base-url", required=True, help="an OpenAI-compatible server")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--reflection-limit", type=int, default=300, help="tokens in a reply")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--tasks", nargs="+", choices=STARTING_PROMPTS, default=STARTING_PROMPTS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    print(",".join(COLUMNS))
    for seed, name, side in product(args.seeds, args.tasks, args.sides):
        saved = args.out / f"{name}-{seed}-{side}.json"
        if not saved.exists():
            saved.write_text(json.dumps(run(name, seed, side, args), indent=1))
        result = json.loads(saved.read_text())
        print(",".join(str(result[column]) for column in COLUMNS), flush=True)


if __name__ == "__main__":
    main()
