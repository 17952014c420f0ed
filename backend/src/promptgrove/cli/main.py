"""The `promptgrove` command."""

import gc
import os
import sys
from io import TextIOWrapper

import typer

from promptgrove.cli import (
    applying,
    backups,
    comparisons,
    datasets,
    demo,
    downsizing,
    experiments,
    generation,
    house_keeping,
    insights,
    labelling,
    optimizations,
    releases,
    serving,
    tokens,
)
from promptgrove.cli.contents import Contents
from promptgrove.cli.interrupts import on_interrupt
from promptgrove.core.collector import OBJECTS_BETWEEN_COLLECTIONS
from promptgrove.core.errors import PromptgroveError

app = typer.Typer(
    cls=Contents,
    help="Make LLM prompts better, and prove it on untouched rows.",
    epilog="Each command has a --help of its own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (
    serving,
    demo,
    experiments,
    insights,
    comparisons,
    labelling,
    optimizations,
    downsizing,
    house_keeping,
    releases,
    applying,
    datasets,
    generation,
    tokens,
    backups,
):
    app.add_typer(group.commands)


def main() -> None:
    # The optimizer's matrices are small, so further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Windows redirects output in a code page that lacks most of the world's characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    on_interrupt(_abort)
    try:
        app()
    except (PromptgroveError, OSError) as error:  # a full disk can fail any file
        from promptgrove.core.text.excerpts import printable

        sys.exit(f"Error: {printable(str(error))}")
    finally:
        gc.freeze()  # or the exit would begin with several collections of everything


def _abort() -> None:
    raise KeyboardInterrupt
