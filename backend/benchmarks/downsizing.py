"""Finding the cheapest adequate model: one shared budget, beside optimizing each model in full.

cd backend && python -m benchmarks.downsizing
"""

import argparse
import asyncio
import random
import sys
from dataclasses import dataclass, replace

from benchmarks.arena.play import Player, count_tokens
from benchmarks.arena.world import SEED_PROMPT, WORLDS, Reading, World
from promptgrove.downsizing.lanes import Check, Lane, Race, Source, Trial
from promptgrove.downsizing.race import Racing, check_rows_for
from promptgrove.downsizing.standings import Standings
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.problem import Problem
from promptgrove.optimizer.search import search
from promptgrove.optimizer.state import Candidate

ROWS, MARGIN, ROW_TOKENS = 600, 0.05, 400
PRICES, PRESENT_PRICE = (1, 4, 16, 64, 256), 2000
PRESENT_SKILL, SKILL_STEP = 2.0, 1.2  # in log-odds of a right answer


@dataclass(frozen=True)
class Model(World):
    """The arena's task model, made more or less able."""

    skill: float = 0

    def answer(self, prompt: str, message: str) -> str:
        return super().answer(f"{self.skill} {prompt}", message)  # so that its luck is its own

    def _chance(self, reading: Reading, topic: int, ease: float) -> float:
        return super()._chance(reading, topic, ease + self.skill)


class Field:
    """Five cheaper models and the present one. Which is the cheapest adequate one is drawn."""

    def __init__(self, seed: int, check_rows: int, prompts_carry_over: bool = True) -> None:
        self.prompts_carry_over = prompts_carry_over
        rng = random.Random(seed)
        middle, offset = rng.randrange(len(PRICES)), rng.uniform(0, SKILL_STEP)
        skills = [offset + SKILL_STEP * (n - middle) for n in range(len(PRICES))]
        self.present = Model(WORLDS["rules"], seed, PRESENT_SKILL)
        self.players = [
            Player(replace(self.present, skill=min(skill, PRESENT_SKILL)), ROWS - check_rows)
            for skill in skills
        ]
        self.rows = self.present.rows(ROWS)[-check_rows:]

    async def problem(self, lane: int, max_calls: int) -> Problem:
        return self.players[lane].problem(max_calls)

    def longest_prompt(self, lane: int, cost: float, ceiling: float) -> int | None:
        room = int(4 * (ceiling - cost) / PRICES[lane])
        return len(SEED_PROMPT) + room if room < 17_000 else None

    async def run_present(self, rows: range) -> list[Check]:
        return [Check(gain=0, cost=PRESENT_PRICE * _tokens(SEED_PROMPT)) for _ in rows]

    async def check(self, trial: Trial, candidate: Candidate | None, rows: range) -> list[Check]:
        prompt, model = self._prompt(trial, candidate), self.players[trial.lane].world
        return [
            Check(
                gain=(model.answer(prompt, row["ticket"]) == row["queue"])
                - (self.present.answer(SEED_PROMPT, row["ticket"]) == row["queue"]),
                cost=PRICES[trial.lane] * _tokens(prompt),
            )
            for row in self.rows[rows.start : rows.stop]
        ]

    def share_used(self) -> float:
        return 0

    def true_gap(self, race: Race, trial: Trial) -> float:
        prompt = self._prompt(trial, race.candidate(trial.source))
        score = self.players[trial.lane].world.true_score(prompt)
        return score - self.present.true_score(SEED_PROMPT)

    def _prompt(self, trial: Trial, candidate: Candidate | None) -> str:
        is_foreign = trial.source and trial.source.lane != trial.lane
        if candidate is None or (is_foreign and not self.prompts_carry_over):
            return SEED_PROMPT
        return self.players[trial.lane].prompt_of(candidate)


def _tokens(prompt: str) -> int:
    return ROW_TOKENS + count_tokens(prompt, "")


async def shared(field: Field, calls: int, seed: int) -> Standings:
    standings = Standings(Race.among(len(PRICES)), MARGIN, len(field.rows))
    await Racing(field, SearchOptions(seed=seed), standings, calls).run()
    return standings


async def each_in_full(field: Field, calls_each: int, seed: int) -> Standings:
    """Every winner then meets all the check rows, and the same rule chooses."""
    rows, lanes = range(len(field.rows)), []
    for lane in range(len(PRICES)):
        state = await search(await field.problem(lane, calls_each), SearchOptions(seed=seed))
        trial = Trial(lane=lane, source=Source(lane, state.best_id))
        trial.checks = await field.check(trial, state.best, rows)
        lanes.append(Lane(search=state, trials=[trial]))
    return Standings(Race(lanes=lanes, present=await field.run_present(rows)), MARGIN, len(rows))


async def contest(seed: int, calls_each: int) -> dict[str, tuple[bool, bool, int]]:
    """By arm: whether it chose the cheapest adequate model, whether any adequate one, and calls."""
    calls = calls_each * len(PRICES) // 2
    field, aloof = (Field(seed, check_rows_for(calls, ROWS), carry) for carry in (True, False))
    arms = {
        "Each in full": (field, await each_in_full(field, calls_each, seed)),
        "Downsize": (field, await shared(field, calls, seed)),
        "Downsize, if no prompt suits another model": (aloof, await shared(aloof, calls, seed)),
    }
    # The right answer: the cheapest model for which any arm made a truly adequate prompt.
    adequate = [
        trial
        for own, standings in arms.values()
        for trial in standings.cheaper_trials
        if own.true_gap(standings.race, trial) >= -MARGIN
    ]
    found, cheapest = {}, min((trial.lane for trial in adequate), default=None)
    for name, (_, standings) in arms.items():
        choice = next((trial for trial in adequate if trial is standings.choice), None)
        found[name] = bool(choice and choice.lane == cheapest), bool(choice), standings.race.calls
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=32)
    parser.add_argument("--first", type=int, default=100)
    parser.add_argument("--calls", type=int, default=1000, help="of one search in full")
    arguments = parser.parse_args()
    results = []
    for seed in range(arguments.first, arguments.first + arguments.seeds):
        results.append(asyncio.run(contest(seed, arguments.calls)))
        print(seed, *results[-1].values(), file=sys.stderr)
    print("Arm | The cheapest adequate model | Any adequate one | Mean calls | Most calls")
    for name in results[0]:
        cheapest, adequate, calls = zip(*(result[name] for result in results), strict=True)
        shares = (f"{sum(hits)} of {len(hits)}" for hits in (cheapest, adequate))
        print(name, *shares, f"{sum(calls) / len(calls):,.0f}", f"{max(calls):,}", sep=" | ")


if __name__ == "__main__":
    main()
