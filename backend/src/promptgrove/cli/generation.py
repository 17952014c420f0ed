"""The command that has a model write test cases."""

from pathlib import Path
from typing import Annotated

import typer

from promptgrove.cli.options import AsJson
from promptgrove.core.errors import InputError
from promptgrove.core.text import formats

commands = typer.Typer()


def _many(name: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, help=f"{text} It may be repeated.")
    return option


@commands.command()
def generate(
    task: Annotated[str, typer.Argument(help="What the application is for.")] = "",
    prompt: Annotated[list[str] | None, _many("--prompt", "A prompt to be tested.")] = None,
    prompt_file: Annotated[list[Path] | None, _many("--prompt-file", "A file with one.")] = None,
    inputs: Annotated[list[str] | None, _many("--input", "An input column's name.")] = None,
    count: Annotated[int, typer.Option(help="How many cases to write.")] = 20,
    expected: Annotated[bool, typer.Option("--expected", help="With expected answers.")] = False,
    conversations: Annotated[
        bool, typer.Option("--conversations", help="With several user turns each.")
    ] = False,
    model: Annotated[str | None, typer.Option(help="By default, the embedded model.")] = None,
    base_url: Annotated[str | None, typer.Option(help="Of an OpenAI-compatible server.")] = None,
    output: Annotated[Path, typer.Option(help="A new .csv or .jsonl file.")] = Path("cases.csv"),
    yes: Annotated[bool, typer.Option("--yes", help="Save all cases without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Have a model write test cases, review them, and save them as a dataset file."""
    from promptgrove.authoring.generation.schemas import CasesRequest
    from promptgrove.authoring.generation.service import as_table, generate_cases
    from promptgrove.cli.output import say, show_json, show_table
    from promptgrove.core.schemas.validation import validate
    from promptgrove.llm.transports.local import EMBEDDED_MODEL
    from promptgrove.tabular.decoding import decode
    from promptgrove.tabular.files import read_bytes, write_file
    from promptgrove.tabular.writing import write_csv, write_jsonl
    from promptgrove.workspace.folder import open_workspace

    saving = yes or not as_json
    write = {".csv": write_csv, ".jsonl": write_jsonl}.get(output.suffix.lower())
    if write is None or (saving and (output.exists() or not output.parent.is_dir())):
        raise InputError(f"Cannot write {output}. Set --output to a new .csv or .jsonl file.")
    given = {
        "model": {"name": model or EMBEDDED_MODEL, "base_url": base_url},
        "task": task,
        "prompts": [*(prompt or ()), *(decode(read_bytes(p))[0] for p in prompt_file or ())],
        "count": count,
        "inputs": inputs or [],
        "expected": expected,
        "conversations": conversations,
    }
    request = validate(CasesRequest, given)
    with open_workspace() as workspace:
        say(f"Asking {request.model.name} for {formats.count(count, 'case')}.", "dim", stderr=True)
        generated = generate_cases(workspace, request)
    cases = generated.cases
    for notice in generated.notices:
        say(notice, "yellow", stderr=True)
    if as_json:
        show_json(generated)
    else:
        columns, rows, _ = as_table(cases)
        show_table(["", *columns[:-1]], ([str(n), *row[:-1]] for n, row in enumerate(rows, 1)))
    if saving:
        dropped = set() if yes else _ask_which_to_drop(len(cases))
        if not (kept := [case for number, case in enumerate(cases, 1) if number not in dropped]):
            raise typer.Abort
        write_file(output, write(*as_table(kept)[:2]))
        say(f"Saved {len(kept)} of them. Next: promptgrove init {output}", stderr=True)


def _ask_which_to_drop(count: int) -> set[int]:
    numbers = {str(number) for number in range(1, count + 1)}
    while True:
        answer = typer.prompt("Numbers to leave out (Enter keeps all)", "", show_default=False)
        if (given := set(answer.replace(",", " ").split())) <= numbers:
            return set(map(int, given))
        typer.echo(f"Give numbers from 1 to {count}.")
