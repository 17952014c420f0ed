"""Prints saved runs side by side, with paired differences pooled over the tasks."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from promptgrove.stats.paired import compare_paired

Runs = dict[tuple[str, int], dict[str, Any]]  # by task and seed


def print_tables(folder: Path) -> None:
    sides: dict[str, dict[str, Runs]] = defaultdict(lambda: defaultdict(dict))
    for path in sorted(folder.glob("*.run.json")):
        run = json.loads(path.read_text())
        sides[run["side"]][run["method"]][run["task"], run["seed"]] = run
    for side, methods in sides.items():
        print(f"\nScores on {side} rows, with the winner's input tokens a call in brackets\n")
        _print_scores(methods)
        print()
        _print_seeds(methods)
        print()
        _print_differences(methods)


def _print_scores(methods: dict[str, Runs]) -> None:
    tasks = sorted({task for runs in methods.values() for task, _ in runs})
    spending = ["task_calls", "reflection_calls", "task_tokens", "reflection_tokens"]
    _line(["method", *tasks, "mean", *spending])
    _line(["---"] * (2 + len(tasks) + len(spending)))
    for method, runs in methods.items():
        by_task = [[run for (name, _), run in runs.items() if name == task] for task in tasks]
        scores = [100 * fmean(run["score"] for run in own) for own in by_task if own]
        cells = [_cell(own) if own else "" for own in by_task]
        spent = [f"{fmean(r['spent'].get(key, 0) for r in runs.values()):,.0f}" for key in spending]
        _line([method, *cells, f"{fmean(scores):.1f}" if all(by_task) else "", *spent])


def _cell(runs: list[dict[str, Any]]) -> str:
    score, tokens = (fmean(run[key] for run in runs) for key in ("score", "tokens_a_call"))
    return f"{100 * score:.1f} ({tokens:,.0f})"


def _print_seeds(methods: dict[str, Runs]) -> None:
    for method, runs in methods.items():
        for task in _tasks(runs):
            scores = [f"{100 * runs[key]['score']:.1f}" for key in sorted(runs) if key[0] == task]
            if len(scores) > 1:
                print(f"{method} on {task}, by seed: {', '.join(scores)}")


def _tasks(runs: Runs) -> list[str]:
    return sorted({task for task, _ in runs})


def _print_differences(methods: dict[str, Runs]) -> None:
    for ours in (method for method in methods if method.startswith("ours")):
        for other, theirs in methods.items():
            shared = [task for task in _tasks(methods[ours]) if task in _tasks(theirs)]
            if other == ours or not shared:
                continue
            result = compare_paired(_row_scores(theirs, shared), _row_scores(methods[ours], shared))
            low, high = result.interval or (0, 0)
            print(
                f"{ours} less {other}: {100 * (result.difference or 0):+.1f} points "
                f"(95% interval {100 * low:+.1f} to {100 * high:+.1f}) on {result.rows} rows of "
                f"{', '.join(shared)}"
            )


def _row_scores(runs: Runs, tasks: list[str]) -> list[float]:
    """Seeds share their rows, so a row counts once, with its mean over all of a method's seeds."""
    scores = defaultdict(list)
    for task, seed in sorted(key for key in runs if key[0] in tasks):
        for index, row in enumerate(runs[task, seed]["rows"]):
            scores[task, index].append(row["score"])
    return list(map(fmean, scores.values()))


def _line(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |")
