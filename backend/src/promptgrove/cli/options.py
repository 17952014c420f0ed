"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ExperimentPath = Annotated[Path, Argument(metavar="EXPERIMENT.yaml", show_default=False)]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Show the expected calls and cost. Calls and stores nothing.")
]
