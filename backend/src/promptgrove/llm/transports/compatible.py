"""Any OpenAI-compatible server, over aiohttp, which costs a twentieth of litellm's CPU."""

import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from promptgrove.core.chat import Message
from promptgrove.core.models import ModelSpec
from promptgrove.llm.transports import wire
from promptgrove.llm.transports.base import Completion, Failure, TransportError

MAX_BODY_BYTES = 16 * 2**20
CONNECT_SECONDS = 8


class CompatibleServer:
    """Connections to one base_url, on the event loop that first uses them."""

    def __init__(self, base_url: str, key: str | None) -> None:
        self._base_url = base_url
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._proxy = proxy_for(base_url)
        self._session: aiohttp.ClientSession | None = None

    async def send(self, spec: ModelSpec, messages: Sequence[Message]) -> Completion:
        request = {"model": spec.name, "messages": list(messages), **spec.sampling()}
        body = await self._fetch("POST", "chat/completions", request, spec.timeout_seconds)
        try:
            return wire.read_completion(json.loads(body))
        except (ValueError, RecursionError):
            message = f"The reply is not a chat completion: {_detail(body)}"
            raise TransportError(Failure.PASSING, message) from None

    async def models(self, seconds: float) -> list[str]:
        body = await self._fetch("GET", "models", None, seconds)
        try:
            return sorted(str(model["id"]) for model in json.loads(body)["data"] or [])
        except (ValueError, LookupError, TypeError, RecursionError):
            message = "The reply is not a list of models. Check that the address ends in /v1."
            raise TransportError(Failure.PASSING, message) from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _fetch(self, method: str, path: str, request: Any, seconds: float) -> str:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
            )
        try:
            async with self._session.request(
                method,
                f"{self._base_url}/{path}",
                json=request,
                headers=self._headers,
                proxy=self._proxy,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=seconds, sock_connect=CONNECT_SECONDS),
            ) as response:
                body = await _read(response)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, ValueError) as error:
            message = f"Cannot connect. Check the address, and that the server is running: {error}"
            raise TransportError(Failure.UNREACHABLE, message) from None
        except TimeoutError:
            raise wire.timed_out(seconds) from None
        except (aiohttp.ClientError, OSError) as error:
            # The error's own text can quote a proxy's password, or whatever a non-HTTP port said.
            message = f"The connection broke ({type(error).__name__})."
            raise TransportError(Failure.PASSING, message) from None
        if response.status != 200:
            wait = wire.retry_after(response.headers)
            raise wire.http_failure(response.status, body, wait, _detail(body))
        return body


async def _read(response: aiohttp.ClientResponse) -> str:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            message = f"The reply is over {MAX_BODY_BYTES // 2**20} MB. Set max_tokens."
            raise TransportError(Failure.REJECTED, message)
    return body.decode(errors="replace")


def _detail(body: str) -> str:
    try:
        error = json.loads(body)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        return body or "an empty body"


def proxy_for(url: str) -> str | None:
    """Looked up once: aiohttp's `trust_env` does it on every request, and also sends .netrc."""
    parts = urlsplit(url)
    if parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc):
        return None
    return getproxies().get(parts.scheme)
