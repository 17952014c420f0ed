"""What each role may ask of the API. A route that is not listed here is for admins alone."""

import re

from promptgrove.server.access.schemas import Role

# "{id}" stands for a number and "{name}" for any one part of a path.
WITHOUT_SIGN_IN = [
    "GET /health",
    "POST /session",
    "DELETE /session",
    "POST /session/link",
    "POST /session/link/preview",
]
EXPORTS = ["POST /v1/traces", "POST /v1/logs"]
ALLOWED: dict[Role, list[str]] = {
    "application": [
        "GET /session",
        "GET /prompts",
        "GET /prompts/{name}",
        "POST /prompts/{name}/messages",
        "POST /feedback",
        *EXPORTS,
    ],
    # Not the table: it shows scores and others' labels, and labelling is meant to be blind.
    "labeller": [
        "GET /session",
        "GET /datasets",
        "GET /datasets/{id}/labelling",
        "GET /datasets/{id}/queue",
        "GET /files/{name}",
        "DELETE /datasets/{id}/reason-keys/{id}",
        "PUT /outputs/{id}/vote",
        "DELETE /outputs/{id}/vote",
        "POST /outputs/{id}/skip",
        "GET /confirmations",
        "GET /confirmations/{id}",
        "GET /confirmations/{id}/pairs",
        "PUT /confirmations/{id}/pairs/{id}",
        "DELETE /confirmations/{id}/pairs/{id}",
    ],
}


def is_allowed(role: Role | None, method: str, path: str) -> bool:
    """`path` is without /api, and `role` is None for a caller who has not signed in."""
    routes = WITHOUT_SIGN_IN + (ALLOWED.get(role, []) if role else [])
    return role == "admin" or is_among(routes, method, path)


def is_among(routes: list[str], method: str, path: str) -> bool:
    pattern = "|".join(routes).format(id="[0-9]+", name="[^/]+")
    return re.fullmatch(pattern, f"{method} {path}") is not None
