"""Refuses a request's body as soon as it is known to be too large."""

import re
from collections.abc import Iterable

from fastapi import APIRouter
from fastapi.params import Form
from fastapi.routing import APIRoute
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from promptgrove.server.access.gate import api_path
from promptgrove.server.access.permissions import EXPORTS, is_among
from promptgrove.tabular.table import MAX_UPLOAD_BYTES
from promptgrove.workspace.settings import MAX_EXPORT_BYTES

MEGABYTE = 2**20
MAX_BODY_BYTES = 16 * MEGABYTE


def upload_routes(routers: Iterable[APIRouter]) -> list[str]:
    """Those that take a form, whose files go to disk as they arrive. Others' bodies are held."""
    return [
        f"{method} {re.sub('{[^}]+}', '{name}', route.path)}"
        for router in routers
        for route in router.routes
        if isinstance(route, APIRoute) and route.body_field
        if isinstance(route.body_field.field_info, Form)
        for method in route.methods or ()
    ]


class LimitedBodies:
    def __init__(self, app: ASGIApp, uploads: list[str]) -> None:
        self._app, self._uploads = app, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_upload = is_among(self._uploads, scope["method"], api_path(scope) or "")
        limit = MAX_UPLOAD_BYTES if is_upload else MAX_BODY_BYTES
        if is_among(EXPORTS, scope["method"], api_path(scope) or ""):
            limit = MAX_EXPORT_BYTES
        declared = Headers(scope=scope).get("content-length", "")
        received = 0

        def check(size: int) -> None:
            if size > limit + is_upload * MEGABYTE:  # a form has other fields beside its file
                raise HTTPException(413, f"The request is over the limit of {limit >> 20:,} MB.")

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(declared) if declared.isdecimal() else 0)
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        return await self._app(scope, receive_within_limit, send)
