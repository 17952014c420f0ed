"""A scriptable OpenAI-compatible server on loopback, in a thread of its own.

with FakeProvider(lambda body: last_message(body).upper()) as provider:
    model = {"name": "task", "base_url": provider.base_url}
"""

import asyncio
import inspect
import json
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from aiohttp import web

from promptgrove.core.prompting.chat import text_of


@dataclass
class Answer:
    """What to send, where a plain string is not enough."""

    text: str | None = ""  # the error's message when `status` is not 200
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    finish_reason: str = "stop"
    reasoning: str | None = None
    tool_calls: Sequence[tuple[str, dict | str]] = ()  # names and arguments
    usage: tuple[int, int] | dict | None = None  # tokens in and out; by default, characters / 4
    raw: str | bytes | None = None  # the whole body
    drop: bool = False  # close the connection without a reply


TOO_LONG = Answer("This model's maximum context length is 8192 tokens.", 400)
DOWN = Answer("Down", 500)


@dataclass
class Request:
    body: dict
    headers: Mapping[str, str]


def last_message(body):
    """Its text, without images and files."""
    return text_of(body["messages"][-1])


def calling(name, **arguments):
    """An answer that calls one tool."""
    return Answer(None, finish_reason="tool_calls", tool_calls=[(name, arguments)])


def in_turn(*answers):
    """A `respond` that gives each answer once, and then keeps giving the last."""
    left = list(answers)
    return lambda _body: left.pop(0) if len(left) > 1 else left[0]


class FakeProvider:
    """`respond(body)`, sync or async, returns a string or an `Answer`; by default it echoes.

    It runs on the server's loop, so it must not block. Given a `key`, the server wants it.
    """

    def __init__(self, respond=last_message, *, models=("task", "reflect"), key=None, port=0):
        self.respond = respond
        self.models = list(models)
        self.key = key
        self.context = None  # the window that it lists for its models, as vLLM does
        self._port = port
        self.requests: list[Request] = []  # chat completions only
        self.in_flight = 0  # inside `respond`, it counts the call being answered
        self.peak_in_flight = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_exception):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def calls_to(self, model):
        """The bodies of the requests that named `model`."""
        return [request.body for request in self.requests if request.body["model"] == model]

    async def _start(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post("/{prefix}/v1/chat/completions", self._complete)
        app.router.add_get("/v1/models", self._list_models)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=2048).start()
        self.base_url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _stop(self):
        await self._runner.cleanup()
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _check_key(self, request):
        """Echoes a wrong key, as real providers do."""
        sent = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.key is not None and sent != self.key:
            raise web.HTTPUnauthorized(text=f"Incorrect API key provided: {sent}")

    async def _list_models(self, request):
        self._check_key(request)
        listed = [{"id": name, "max_model_len": self.context} for name in self.models]
        return web.json_response({"data": listed})

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(Request(body, request.headers))
        self._check_key(request)
        self.in_flight += 1
        self.peak_in_flight = max(self.peak_in_flight, self.in_flight)
        try:
            answer = self.respond(body)
            if inspect.isawaitable(answer):
                answer = await answer
            if not isinstance(answer, Answer):
                answer = Answer(answer)
            if answer.delay:
                await asyncio.sleep(answer.delay)
        finally:
            self.in_flight -= 1
        if answer.drop and request.transport:
            request.transport.abort()
        if answer.raw is not None:
            return web.Response(body=answer.raw, status=answer.status, headers=answer.headers)
        return web.json_response(
            _payload(body, answer), status=answer.status, headers=answer.headers
        )


def _payload(body, answer):
    if answer.status != 200:
        return {"error": {"message": answer.text}}
    message = {"role": "assistant", "content": answer.text}
    if answer.reasoning is not None:
        message["reasoning_content"] = answer.reasoning
    if answer.tool_calls:
        message["tool_calls"] = [_tool_call(*call) for call in enumerate(answer.tool_calls)]
    return {
        "id": "chatcmpl-fake",
        "object": "chat.completion",
        "created": 0,
        "model": body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": answer.finish_reason}],
        "usage": answer.usage if isinstance(answer.usage, dict) else _usage(body, answer),
    }


def _tool_call(number, call):
    name, arguments = call
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)
    function = {"name": name, "arguments": written}
    return {"id": f"call_{number}", "type": "function", "function": function}


def _usage(body, answer):
    sent = sum(len(text_of(message)) for message in body["messages"])
    tokens_in, tokens_out = answer.usage or (sent // 4 + 1, len(answer.text or "") // 4 + 1)
    return {
        "prompt_tokens": tokens_in,
        "completion_tokens": tokens_out,
        "total_tokens": tokens_in + tokens_out,
    }
