"""Fills a column with what an experiment file's retriever returns for each row."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from promptgrove.agents.transport import agent_for
from promptgrove.core.agents.spec import AgentRequest
from promptgrove.core.concurrency import for_each
from promptgrove.core.data.roles import Roles
from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.nested import value_in
from promptgrove.core.prompting.templates import named_template
from promptgrove.datasets.starter import bare_user_template
from promptgrove.experiments.agents import located_agent
from promptgrove.experiments.schemas import RetrievalEntry
from promptgrove.jobs.model_access import open_work
from promptgrove.llm.calls import CallFailed
from promptgrove.llm.gateway import agent_call_key
from promptgrove.llm.ledger import DATASET_TO_COME
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import Workspace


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
    retriever = agent_for(located_agent(entry, folder), {}, workspace.home, at_terminal=True)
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
