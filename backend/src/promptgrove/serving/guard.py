"""Keeps other sites that are open in the user's browser from reading data or spending money."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


class SameOriginOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = _objection(scope) if scope["type"] == "http" else None
        respond = JSONResponse({"detail": objection}, 403) if objection else self._app
        await respond(scope, receive, send)


def _objection(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        name, origin_host = urlsplit(f"//{host}").hostname, urlsplit(origin or "").netloc
    except ValueError:
        return "The Host or Origin header is malformed."
    # A site can point its own name at 127.0.0.1, and would then count as the same origin.
    if name not in LOOPBACK_NAMES:
        return "This server answers only to localhost and 127.0.0.1."
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if (origin and origin_host != host) or (from_elsewhere and scope["path"].startswith("/api")):
        return "Requests from other sites are refused."
    return None
