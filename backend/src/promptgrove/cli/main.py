"""The `promptgrove` command."""

import os
import signal
import sys
from types import FrameType

import typer

from promptgrove.cli import (
    comparisons,
    datasets,
    demo,
    experiments,
    labelling,
    optimizations,
    serving,
)
from promptgrove.core.errors import PromptgroveError

INTERRUPTED = 130

app = typer.Typer(
    help="Make LLM prompts better, and prove it on untouched rows.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (serving, demo, experiments, comparisons, labelling, optimizations, datasets):
    app.add_typer(group.commands)


def main() -> None:
    # The optimizer's matrices are small, so further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, _interrupt)
    try:
        app()
    except PromptgroveError as error:
        from promptgrove.cli.output import printable

        sys.exit(f"Error: {printable(str(error))}")


def _interrupt(_signal: int, _frame: FrameType | None) -> None:
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: os._exit(INTERRUPTED))
    notice = "\nStopping once the calls in flight are recorded. Interrupt again to quit now.\n"
    os.write(2, notice.encode())
    raise KeyboardInterrupt
