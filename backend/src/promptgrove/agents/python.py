"""A Python function, in child processes that stay up from call to call."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from promptgrove.agents.replies import completion_of, row_failed, timed_out, unusable
from promptgrove.core.agents import AgentRequest, AgentSpec
from promptgrove.llm.transports.base import Completion
from promptgrove.plugins.process import ChildProcess, PluginFailed, ProcessLost

LEAST_LOAD_SECONDS = 60


class PythonAgent:
    def __init__(self, spec: AgentSpec, concurrency: int) -> None:
        self._spec = spec
        self._threads = ThreadPoolExecutor(concurrency, "agent")
        self._alive: set[ChildProcess] = set()
        self._idle: list[ChildProcess] = []
        self._files: Mapping[str, str] | None = None

    async def check(self) -> None:
        try:
            self._idle.append(await self._start())
        except PluginFailed as error:
            raise unusable(f"It failed its health check. {error}") from None

    async def send(self, request: AgentRequest) -> Completion:
        if self._spec.in_place and request.files != self._files:
            self._files = request.files
            while self._idle:  # it may have read its files when it was imported
                self._end(self._idle.pop())
        (given,) = request.body.values()
        context = {"files": dict(request.files), "row": dict(request.row)}
        try:
            process = self._idle.pop() if self._idle else await self._start()
        except PluginFailed as error:
            raise row_failed(f"It could not be loaded. {error}") from None
        seconds = self._spec.timeout_seconds
        try:
            reply = await self._ask(process, "reply", seconds, input=given, context=context)
        except ProcessLost as error:
            self._end(process)
            raise timed_out(seconds) if process.timed_out else row_failed(str(error)) from None
        except PluginFailed as error:
            self._idle.append(process)
            raise row_failed(str(error)) from None
        self._idle.append(process)
        return completion_of(reply)

    async def close(self) -> None:
        for process in self._alive:
            process.kill()
        self._threads.shutdown()  # at once, since no thread has a process left to wait for
        for process in list(self._alive):
            self._end(process)

    async def _start(self) -> ChildProcess:
        process = ChildProcess("promptgrove.agents.child", self._spec.python, self._spec.folder)
        self._alive.add(process)
        try:
            await self._ask(process, "load", max(self._spec.timeout_seconds, LEAST_LOAD_SECONDS))
        except PluginFailed:
            self._end(process)
            raise
        return process

    async def _ask(self, process: ChildProcess, action: str, seconds: float, **more: object) -> Any:
        return await asyncio.wrap_future(self._threads.submit(process.ask, action, seconds, **more))

    def _end(self, process: ChildProcess) -> None:
        self._alive.discard(process)
        process.close()
