"""Time and memory of a large comparison whose outputs and scores are already stored.

cd backend && python -m benchmarks.comparison_size 100000
"""

import json
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from promptgrove.comparisons.analysis import conclude
from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.reports.files import MEDIA_TYPES, report_file
from promptgrove.core.digests import text_digest
from promptgrove.core.outputs import OutputStatus
from promptgrove.datasets.rows import all_positions, pages
from promptgrove.evaluators.grading import Graded
from promptgrove.experiments.comparing import compare, plan_experiment
from promptgrove.experiments.loading import load, read_experiment
from promptgrove.runs.results import Result, Write, store_results
from promptgrove.runtime import in_foreground
from promptgrove.settings import Settings
from promptgrove.workspace import Workspace, open_workspace

EXPERIMENT = {
    "dataset": {"path": "rows.csv", "expected": "answer", "category": "topic"},
    "prompt": {"user": "{{question}}"},
    "model": "local/never/loaded",
    "evaluators": ["token_f1"],
    "compare": {"challenger": {"system": "Be brief."}},
}


@contextmanager
def timed(what: str) -> Iterator[None]:
    started = time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{what}: {time.process_time() - started:.1f} s of CPU, peak {peak} MB", flush=True)


def store_outputs(workspace: Workspace, plan: Plan) -> None:
    random, scored_by = Random(0), plan.setup.scorers[0].version_id
    for version in plan.versions:
        for page in pages(all_positions(plan.dataset)):
            writes: list[Write] = []
            for position in page:
                text, score = f"Output {version.id} for row {position}. " * 10, random.random()
                result = Result(
                    version.id, position, 0, 0, OutputStatus.DONE, text_digest(text), text
                )
                result.grades[scored_by] = Graded(score, score, "Some words differ.")
                writes += [(result, None), (result, scored_by)]
            with workspace.db.write() as session:
                store_results(session, writes)


def main(rows: int, folder: Path) -> None:
    lines = (f"Question {n},Answer {n},Topic {n % 20}\n" for n in range(rows))
    (folder / "rows.csv").write_text("question,answer,topic\n" + "".join(lines))
    (folder / "experiment.yaml").write_text(json.dumps(EXPERIMENT))
    with open_workspace(Settings(home=folder / "home", database_url=None)) as workspace:
        with timed("Importing and storing"):
            loaded = load(workspace, read_experiment(folder / "experiment.yaml"))
            plan = plan_experiment(workspace, loaded)
            store_outputs(workspace, plan)
        with timed("The comparison"):
            result, _ = compare(workspace, loaded, plan, in_foreground(workspace, None))
        with timed(f"Its analysis alone ({result.sentence})"):
            conclude(workspace.db, result.comparison_id, plan, result.ending)
        for name in MEDIA_TYPES:
            with timed(name):
                size = sum(map(len, report_file(workspace, result.comparison_id, name)))
                print(f"{size:,} bytes in", end=" ")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(int(sys.argv[1]), Path(scratch))
