"""cd backend && python -m benchmarks.throughput [floors] [peers] [limits] [scale]

`floors` is the default. Every run starts a new process. For the peers, give --inspect and --dspy
the Python of an environment that has `inspect-ai openai`, and one that has `dspy`.
"""

import argparse
from pathlib import Path

from benchmarks.throughput import floors
from benchmarks.throughput.provider import Limits
from benchmarks.throughput.runs import Case, Command, evaluate, measure

CASES = {
    "peers": [
        Case(1000, Limits(0.5, capacity=64), peer="inspect"),
        Case(3000, Limits(), in_flight=64, peer="dspy"),
    ],
    "limits": [
        Case(200, Limits(0.5, capacity=4)),
        Case(5000, Limits(0.5, capacity=500)),
        Case(600, Limits(0.5, per_minute=1200)),
        Case(400, Limits(0.2, slots=4)),
    ],
    "scale": [Case(10_000, Limits()), Case(100_000, Limits())],
}


def peer_command(python: str, peer: str, in_flight: int | None) -> Command:
    program, told = str(Path(__file__).with_name("peers.py")), [str(in_flight)] * bool(in_flight)
    return lambda base_url: [python, program, peer, base_url, *told]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("groups", nargs="*", choices=["floors", *CASES], default="floors")
    parser.add_argument("--inspect", metavar="PYTHON")
    parser.add_argument("--dspy", metavar="PYTHON")
    arguments = parser.parse_args()
    if "floors" in arguments.groups:
        floors.report_all()
    for case in (case for group in CASES if group in arguments.groups for case in CASES[group]):
        print(f"{case.rows:,} rows, {case.limits}")
        print(f"  promptgrove: {measure(case, evaluate)}", flush=True)
        if case.peer and (python := getattr(arguments, case.peer)):
            command = peer_command(python, case.peer, case.in_flight)
            print(f"  {case.peer}: {measure(case, command)}", flush=True)


if __name__ == "__main__":
    main()
