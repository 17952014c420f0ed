"""How a benchmark starts Promptgrove."""

import os
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "promptgrove"]


def variables(home: Path) -> dict[str, str]:
    """The environment for a data folder of its own, whatever database the user has set."""
    return {**os.environ, "PROMPTGROVE_HOME": str(home), "PROMPTGROVE_DATABASE_URL": ""}
