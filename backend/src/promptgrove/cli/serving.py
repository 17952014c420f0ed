"""Commands that keep running."""

import time
from typing import Annotated

import typer

from promptgrove.core.errors import InputError

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str | None, typer.Option(help="By default, 127.0.0.1.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, 3000.")] = None,
) -> None:
    """Serve the web page and the HTTP API."""
    import socket

    import uvicorn

    from promptgrove.app import create_app
    from promptgrove.cli.output import say
    from promptgrove.serving.guard import LOOPBACK_NAMES
    from promptgrove.settings import load_settings
    from promptgrove.workspace import open_workspace

    settings = load_settings()
    host, port = host or settings.host, settings.port if port is None else port
    if host not in LOOPBACK_NAMES:
        raise InputError("The server has no sign-in, so it listens on 127.0.0.1 only.")
    with open_workspace(settings):  # here a bad setting is one line, and in uvicorn a traceback
        pass
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error.strerror}. Set --port.") from None
    config = uvicorn.Config(create_app(settings), log_level="warning", lifespan="on")
    shown = f"[{host}]" if ":" in host else host
    say(f"Promptgrove is at http://{shown}:{listener.getsockname()[1]}", stderr=True)
    uvicorn.Server(config).run([listener])


@commands.command()
def worker() -> None:
    """Run jobs that a server queues."""
    from promptgrove.cli.output import say
    from promptgrove.runtime import running_jobs
    from promptgrove.settings import load_settings
    from promptgrove.workspace import open_workspace

    with open_workspace(load_settings()) as workspace, running_jobs(workspace, background=True):
        say("The worker is waiting for jobs.", stderr=True)
        while True:
            time.sleep(3600)
