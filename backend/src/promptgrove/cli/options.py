"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, echo

MAX_ID = 2**31 - 1  # as in core.schemas.base, whose Pydantic `--help` need not wait for
GATE_FAILED = 3  # 1 is an error, and 2 a mistyped command

ExperimentPath = Annotated[Path, Argument(metavar="EXPERIMENT.yaml", show_default=False)]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Show the expected calls and cost. Calls and stores nothing.")
]
ProgressJson = Annotated[
    bool, Option("--progress-json", help="Write progress to standard error as JSON lines.")
]
Fresh = Annotated[
    bool | None,
    Option(
        "--fresh/--reuse",
        help="Ask for every reply afresh, or reuse recorded ones. A gate asks afresh by default.",
        show_default=False,
    ),
]
ReportFolder = Annotated[
    Path | None, Option(metavar="FOLDER", help="Write HTML, Markdown, JSON and CSV reports there.")
]
RequireNoWorse = Annotated[
    bool,
    Option("--require-no-worse", help="Exit with 3 unless it is shown to be within the margin."),
]
FailUnder = Annotated[
    float | None,
    Option(min=0, max=1, metavar="SCORE", help="Exit with 3 if the score, from 0 to 1, is lower."),
]


def end_at_gate(reasons: list[str]) -> None:
    if reasons:
        echo(f"Gate failed: {' '.join(reasons)}", err=True)
        raise Exit(GATE_FAILED)
