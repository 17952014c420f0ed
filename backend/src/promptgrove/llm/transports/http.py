"""Requests to one server that the user named. No redirect is followed, so keys stay with it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from promptgrove.llm.transports.base import MAX_REPLY_BYTES, Failure, TransportError

CONNECT_SECONDS = 8


class Unreachable(Exception):
    """No connection could be made. The text may quote a header."""


class TooLong(Exception):
    """The body is over MAX_REPLY_BYTES."""


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: str


class Connections:
    """They belong to the event loop that first uses them."""

    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._headers, self._proxy = headers, _proxy_for(url)
        self._session: aiohttp.ClientSession | None = None

    async def fetch(self, method: str, url: str, sent: object, seconds: float) -> Response:
        """Raises Unreachable, TooLong, TimeoutError, or a TransportError that may pass."""
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )
        body = bytearray()
        try:
            async with self._session.request(
                method,
                url,
                json=sent,
                headers=self._headers,
                proxy=self._proxy,
                allow_redirects=False,
                timeout=_timeout(seconds),
            ) as response:
                while not response.content.at_eof():
                    body += await response.content.readany()
                    if len(body) > MAX_REPLY_BYTES:
                        raise TooLong
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, ValueError) as error:
            raise Unreachable(error) from None
        except TimeoutError:
            raise
        except (aiohttp.ClientError, OSError) as error:
            # The error's own text can quote a proxy's password, or whatever a non-HTTP port said.
            message = f"The connection broke ({type(error).__name__})."
            raise TransportError(Failure.PASSING, message) from None
        return Response(response.status, response.headers, body.decode(errors="replace"))

    async def close(self) -> None:
        if self._session:
            await self._session.close()


@lru_cache
def _timeout(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds, sock_connect=CONNECT_SECONDS)


def _proxy_for(url: str) -> str | None:
    """Looked up once: aiohttp's `trust_env` does it on every request, and also sends .netrc."""
    parts = urlsplit(url)
    if parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc):
        return None
    return getproxies().get(parts.scheme)
