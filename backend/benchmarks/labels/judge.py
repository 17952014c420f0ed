"""Improves a judge that runs on the embedded model, and prints its held-out agreement.

    cd backend && python -m benchmarks.labels.judge judge_nq301.csv FOLDER

The folder holds the experiment and its data, so running this again resumes it.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import yaml

from benchmarks.processes import COMMAND, variables
from promptgrove.llm.transports.local import EMBEDDED_MODEL

CRITERIA = "The output answers the question correctly. The correct answer is: {{expected}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held-out", type=int, default=40)
    parser.add_argument("--search-calls", type=int, default=72)
    parser.add_argument("--reflections", type=int, default=3)
    args = parser.parse_args()
    roles = {"inputs": ["input"], "expected": "reference", "output": "output"}
    model = {"name": EMBEDDED_MODEL, "temperature": 0}
    experiment = {
        "dataset": {"path": str(args.file.resolve()), "label": "human_label", **roles},
        "evaluators": [{"judge": CRITERIA, "model": model | {"max_tokens": 100}}],
        "optimize": {
            "reflection_model": model | {"max_tokens": 200},
            "max_calls": args.search_calls + 2 * args.held_out,
            "max_reflections": args.reflections,
            "test_rows": args.held_out,
        },
    }
    args.folder.mkdir(parents=True, exist_ok=True)
    path = args.folder / "experiment.yaml"
    path.write_text(yaml.safe_dump(experiment))
    command = [*COMMAND, "judge", "improve", str(path), "--json"]
    sys.exit(subprocess.run(command, env=variables(args.folder / "home"), check=False).returncode)


if __name__ == "__main__":
    main()
