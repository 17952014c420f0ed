"""Serves the built front end. It routes in the browser, so every page gets the same file."""

import mimetypes

from fastapi import FastAPI
from fastapi.responses import FileResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles

from promptgrove.core.errors import NotFoundError
from promptgrove.workspace.bundled import WEB

MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: https: http:; "  # a row's, once the person has allowed its host
        "frame-ancestors 'none'; base-uri 'none'"
    ),
}


def mount_page(app: FastAPI) -> None:
    # Windows takes these from its registry, where they may be text/plain, which browsers refuse.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/assets", StaticFiles(directory=WEB / "assets", check_dir=False))
    app.add_api_route("/{path:path}", _page, include_in_schema=False)


def _page(path: str) -> Response:
    if path.partition("/")[0] == "api":
        raise NotFoundError("There is no such address. /api/openapi.json lists them all.")
    return the_page()


def the_page(status: int = 200) -> Response:
    if not (WEB / "index.html").is_file():
        return PlainTextResponse("The page is not built yet. Run `make web` in the checkout.", 503)
    return FileResponse(WEB / "index.html", status, headers=PAGE_HEADERS)
