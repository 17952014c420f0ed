"""True score against task calls in the simulated worlds: our search beside gepa's settings.

python -m benchmarks.calls
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.arena.play import Player
from benchmarks.arena.world import WORLDS, World
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.search import search

# Worlds that the search's defaults were not chosen on.
VARIED = {
    "many-topics": replace(WORLDS["rules"], topics=80, skew=0.5),
    "few-topics": replace(WORLDS["noisy"], topics=8, skew=1.2, label_noise=0.2),
    "forgetful": replace(WORLDS["rules"], forget=0.25, bloat=0.25, churn=0.8),
    "harmful": replace(WORLDS["habits"], habit_mean=-0.3, rule_gain=0, churn=0.6),
}
SPECS = WORLDS | VARIED
GEPA_CALLS = 2000
COLUMNS = ("task_calls", "reflect_calls", "task_tokens", "reflect_tokens", "words")

Run = dict[str, float]


def play_ours(world: World, calls: int) -> Run:
    player = Player(world)
    state = asyncio.run(search(player.problem(calls), SearchOptions(seed=world.seed)))
    return _run(world, player.prompt_of(state.best), player.spent)


def play_gepa(world: World, arm_name: str) -> Run:
    from benchmarks.arena.gepa_player import ARMS, Models, optimize

    models = Models(world, ARMS[arm_name].memoise)
    return _run(world, optimize(models, ARMS[arm_name], GEPA_CALLS), models.spent)


def _run(world: World, prompt: str, spent: Counter[str]) -> Run:
    return {"score": world.true_score(prompt), "words": len(prompt.split()), **spent}


def measure(
    title: str, worlds: list[World], play: Callable[[World], Run], cache: Path | None = None
) -> float:
    """Print one line of the table, and return its mean score."""
    if cache and cache.exists():
        runs = json.loads(cache.read_text())
    else:
        runs = [play(world) for world in worlds]
        if cache:
            cache.parent.mkdir(parents=True, exist_ok=True)
            cache.write_text(json.dumps(runs))
    scores = [run["score"] for run in runs]
    means = [f"{fmean(run.get(column, 0) for run in runs):.0f}" for column in COLUMNS]
    error = stdev(scores) / len(scores) ** 0.5
    print(title, f"{fmean(scores):.3f}", f"{error:.3f}", *means, sep=",", flush=True)
    return fmean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", nargs="+", choices=SPECS, default=["rules", "noisy", "habits"])
    parser.add_argument("--budgets", nargs="*", type=int, default=[300, 400, 500, 1000])
    parser.add_argument("--arms", nargs="*", help="gepa's settings; all of them by default")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="a folder that keeps gepa's results")
    args = parser.parse_args()
    if args.arms is None:
        from benchmarks.arena.gepa_player import ARMS

        args.arms = list(ARMS)

    print("world,optimizer,true_score,standard_error", *COLUMNS, sep=",")
    for name in args.worlds:
        seeds = range(args.first_seed, args.first_seed + args.seeds)
        worlds = [World(SPECS[name], seed) for seed in seeds]
        theirs = []
        for arm in args.arms:
            cache = args.cache and args.cache / f"{name}-{arm}-{seeds.start}-{seeds.stop}.json"
            play = partial(play_gepa, arm_name=arm)
            theirs.append(measure(f"{name},gepa {arm}", worlds, play, cache))
        ours = {
            calls: measure(f"{name},promptgrove {calls}", worlds, partial(play_ours, calls=calls))
            for calls in args.budgets
        }
        if theirs and ours:
            enough = [calls for calls, score in ours.items() if score >= max(theirs)]
            first = min(enough, default="none of these")
            print(f"# {name}: calls that reach gepa's best, {max(theirs):.3f}: {first}")


if __name__ == "__main__":
    main()
