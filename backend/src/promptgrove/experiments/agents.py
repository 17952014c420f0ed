"""The programs that an experiment file names: its agent, and its retriever."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from promptgrove.agents.code import code_files, code_fingerprint
from promptgrove.agents.files import read_files, read_text
from promptgrove.agents.transport import agent_for
from promptgrove.agents.versions import save_agent
from promptgrove.core.agents.spec import AgentRequest, AgentSpec, Program
from promptgrove.core.concurrency import for_each
from promptgrove.core.data.roles import Roles
from promptgrove.core.errors import InputError, PromptgroveError, did_you_mean
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.nested import value_in
from promptgrove.core.prompting.templates import named_template
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.starter import bare_user_template
from promptgrove.experiments.schemas import AgentEntry, ProgramEntry, RetrievalEntry
from promptgrove.jobs.model_access import open_work
from promptgrove.llm.calls import CallFailed
from promptgrove.llm.gateway import agent_call_key
from promptgrove.llm.ledger import DATASET_TO_COME
from promptgrove.prompts.schemas import VersionView
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import Workspace

UNSEEN_CODE = (
    "Promptgrove cannot see what runs behind a URL. Whenever you deploy other code there, set or "
    "change agent.version, or its earlier replies are used again."
)


def store_agent(
    workspace: Workspace,
    path: Path,
    dataset: DatasetView,
    entry: AgentEntry,
    repeats: int,
    stand_ins: Mapping[str, str] | None = None,
    texts: Mapping[str, str] | None = None,
) -> VersionView:
    """`stand_ins` maps some of the agent's files to others, and `texts` to what they once held."""
    folder, roles = path.resolve().parent, dataset.roles
    files = read_files(workspace.home, folder, entry.files)
    files |= {PurePath(name).as_posix(): text for name, text in (texts or {}).items()}
    for name, other in (stand_ins or {}).items():
        if name not in files:
            raise InputError(f'"{name}" is not among agent.files.{did_you_mean(name, files)}')
        files[name] = read_text(workspace.home, folder / other)
    if isinstance(entry, ProgramEntry):
        settings = entry.model_dump(include=set(AgentSpec.model_fields))
        spec, files = AgentSpec(**settings, folder=""), entry.texts
    else:
        spec = _located(entry, folder, files, in_place=entry.in_place)
    template = entry.input or bare_user_template(
        [roles.conversation] if roles.conversation else roles.inputs
    )
    note = f"From {path.name}"
    return save_agent(workspace, dataset.id, spec, template, files, repeats=repeats, note=note)


def notices_on(entry: AgentEntry) -> list[str]:
    return [UNSEEN_CODE] if entry.http and not (entry.version or entry.watch) else []


def with_blank_context(table: Table, entry: RetrievalEntry) -> Table:
    if entry.column.casefold() in map(str.casefold, table.columns):
        raise InputError(
            f'The dataset has a column "{entry.column}" already. Set retrieval.column to another.'
        )
    rows = [[*row, ""] for row in table.rows]
    return replace(table, columns=[*table.columns, entry.column], rows=rows)


def retrieve(
    workspace: Workspace, folder: Path, table: Table, roles: Roles, entry: RetrievalEntry
) -> list[str]:
    """Fill the last column, and give the keys under which the ledger keeps the answers."""
    columns = table.columns[:-1]
    source = entry.input or bare_user_template([c for c in roles.inputs if c != entry.column])
    query = named_template("retrieval's input", source, columns, filter(None, [roles.expected]))
    if not query.variables:
        raise InputError('retrieval.input must use a column, such as "{{question}}".')
    for name, (column, keys) in query.sources.items():
        place = columns.index(column)
        if keys and all(value_in(row[place], keys) is None for row in table.rows):
            raise InputError(f'In the retrieval\'s input, no row has "{name}".')
    retriever = agent_for(_located(entry, folder), {}, workspace.home, at_terminal=True)
    failures: dict[int, CallFailed] = {}
    calls: set[str] = set()

    async def numbers() -> AsyncIterator[int]:
        for number in range(len(table.rows)):
            yield number

    async def run() -> None:
        async def fill(number: int) -> None:
            row = table.rows[number]
            text = query.render(dict(zip(table.columns, row, strict=True)))
            request = AgentRequest([Message(role="user", content=text)])
            calls.add(agent_call_key(retriever, request, ""))
            try:
                row[-1] = (await work.gateway.ask_agent(retriever, request)).text
            except CallFailed as error:
                failures[number] = error

        async with open_work(workspace, dataset_id=DATASET_TO_COME) as work:
            await for_each(numbers(), fill, on_error=work.halt.set)

    asyncio.run(run())
    if failures:
        first = min(failures)
        raise PromptgroveError(
            f"Retrieval failed on {len(failures):,} of the rows; the others are kept for the next "
            f"run. Row {first + 1}: {failures[first]}"
        )
    return sorted(calls)


def _located(
    program: Program, folder: Path, texts: Collection[str] = (), *, in_place: bool = False
) -> AgentSpec:
    return AgentSpec(
        **program.model_dump(include=set(Program.model_fields)),
        folder=str(folder),
        code=code_fingerprint(code_files(program, folder, texts)),
        in_place=in_place,
    )
