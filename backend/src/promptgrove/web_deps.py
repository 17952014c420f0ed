"""What routes ask FastAPI to hand them."""

from typing import Annotated

from fastapi import Depends, Request

from promptgrove.workspace import Workspace


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


WorkspaceDep = Annotated[Workspace, Depends(_workspace)]
