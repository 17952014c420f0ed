"""An HTTP endpoint. Its headers go to the declared server alone: no redirect is followed."""

import json
import os
import re
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp

from promptgrove.agents.replies import (
    MAX_REPLY_BYTES,
    completion_of,
    row_failed,
    timed_out,
    too_long,
    unusable,
)
from promptgrove.core.agents import AgentRequest, AgentSpec
from promptgrove.core.excerpts import shorten
from promptgrove.llm.keys import REMOVED
from promptgrove.llm.transports.base import Completion, Failure, TransportError
from promptgrove.llm.transports.compatible import CONNECT_SECONDS, proxy_for
from promptgrove.llm.transports.wire import retry_after

SHORTEST_SECRET = 8  # a shorter value, such as a tenant's name, may well be part of a reply
_VARIABLE = re.compile(r"\$\{(\w+)\}")


class HttpAgent:
    def __init__(self, spec: AgentSpec) -> None:
        self._spec, self._url = spec, spec.http or ""
        self._proxy = proxy_for(self._url)
        self._secrets: set[str] = set()
        self._headers = {name: _VARIABLE.sub(self._value, v) for name, v in spec.headers.items()}
        self._session: aiohttp.ClientSession | None = None

    async def check(self) -> None:
        """Without a `health` path, any answer to OPTIONS shows that the server is there."""
        parts, path = urlsplit(self._url), self._spec.health
        asked = (
            ("GET", f"{parts.scheme}://{parts.netloc}{path}") if path else ("OPTIONS", self._url)
        )
        try:
            response, body = await self._fetch(*asked)
        except TransportError as error:
            raise unusable(f"It failed its health check. {error}") from None
        if path and not 200 <= response.status < 300:
            raise unusable(f"Its health check gave HTTP {response.status}: {shorten(body, 200)}")

    async def send(self, request: AgentRequest) -> Completion:
        sent = request.body | ({"files": dict(request.files)} if request.files else {})
        response, body = await self._fetch("POST", self._url, sent)
        if not 200 <= response.status < 300:
            raise _failure(response, shorten(body, 300))
        with suppress(ValueError, RecursionError):
            match json.loads(body):
                case {"content": str()} as reply:
                    return completion_of(reply)
        raise row_failed(f'It must reply {{"content": "..."}}, and replied: {shorten(body, 200)}')

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    def _value(self, variable: re.Match[str]) -> str:
        if not (value := os.environ.get(variable[1], "").strip()) or not value.isprintable():
            raise unusable(
                f"A header needs the variable {variable[1]}. Set it, on one line, in the "
                "environment or in .env."
            )
        if len(value) >= SHORTEST_SECRET:
            self._secrets |= {value, json.dumps(value)[1:-1]}
        return value

    async def _fetch(
        self, method: str, url: str, sent: object = None
    ) -> tuple[aiohttp.ClientResponse, str]:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )
        seconds, data = self._spec.timeout_seconds, bytearray()
        try:
            async with self._session.request(
                method,
                url,
                json=sent,
                headers=self._headers,
                proxy=self._proxy,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=seconds, sock_connect=CONNECT_SECONDS),
            ) as response:
                async for chunk in response.content.iter_any():
                    data += chunk
                    if len(data) > MAX_REPLY_BYTES:
                        raise too_long()
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, ValueError):
            message = "Cannot connect. Check the address and headers, and that it is running."
            raise TransportError(Failure.UNREACHABLE, message) from None
        except TimeoutError:
            raise timed_out(seconds) from None
        except (aiohttp.ClientError, OSError) as error:
            message = f"The connection broke ({type(error).__name__})."
            raise TransportError(Failure.PASSING, message) from None
        body = data.decode(errors="replace")
        for secret in self._secrets:
            body = body.replace(secret, REMOVED)
        return response, body


def _failure(response: aiohttp.ClientResponse, said: str) -> TransportError:
    """A 500 is not retried: the agent ran, and may have acted."""
    status = response.status
    if status < 400:
        return unusable(f"It redirects (HTTP {status}), and headers never follow. Use the new URL.")
    if status in (401, 405):
        return unusable(f"It answered HTTP {status}. Check its URL and headers: {said}")
    kinds = {429: Failure.RATE_LIMITED, 502: Failure.PASSING, 503: Failure.PASSING}
    kind = kinds.get(status, Failure.REJECTED)
    return TransportError(kind, f"It answered HTTP {status}: {said}", retry_after(response.headers))
