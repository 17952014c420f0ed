"""How often a search claims a gain in the simulated world where no prompt is better.

python -m benchmarks.false_wins
"""

import argparse
import asyncio
from collections import Counter
from statistics import fmean

from benchmarks.arena.play import SEARCH_ROWS, Player
from benchmarks.arena.world import WORLDS, World
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.search import search
from promptgrove.stats.paired import compare_paired

TEST_ROWS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--calls", type=int, default=1000)
    args = parser.parse_args()

    verdicts: Counter[str] = Counter()
    kept, claimed = 0, []
    for seed in range(args.seeds):
        world = World(WORLDS["flat"], seed)
        player = Player(world)
        state = asyncio.run(search(player.problem(args.calls), SearchOptions(seed=seed)))
        test_rows = world.rows(SEARCH_ROWS + TEST_ROWS)[SEARCH_ROWS:]
        baseline, best = (
            [float(world.answer(player.prompt_of(c), r["ticket"]) == r["queue"]) for r in test_rows]
            for c in (state.candidates[0], state.best)
        )
        verdicts[compare_paired(baseline, best).verdict] += 1
        kept += state.best_id == 0
        claimed.append((state.best.score or 0) - (state.candidates[0].score or 0))
    for verdict in ("better", "worse", "not_established"):
        print(f"{verdict}: {verdicts[verdict]} of {args.seeds}")
    print(f"returned the starting prompt: {kept} of {args.seeds}")
    print(f"mean gain that the search rows suggested: {fmean(claimed):.3f}")


if __name__ == "__main__":
    main()
