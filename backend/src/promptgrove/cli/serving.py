"""Commands that keep running."""

import os
import socket
import threading
import time
from contextlib import nullcontext, suppress
from typing import Annotated

import typer

from promptgrove.cli.interrupts import on_interrupt
from promptgrove.core.errors import InputError

commands = typer.Typer()

SECONDS_FOR_REQUESTS = 20  # that are under way when the server is stopped
SECONDS_TO_EXIT = 3


@commands.command()
def serve(
    host: Annotated[str | None, typer.Option(help="By default, 127.0.0.1.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, 3000.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the sign-in link without opening it.")
    ] = False,
) -> None:
    """Serve the web page and the HTTP API."""
    import webbrowser

    import uvicorn

    from promptgrove.app import create_app
    from promptgrove.cli.output import say
    from promptgrove.server.access.owner import first_link, owner_link
    from promptgrove.workspace.folder import open_workspace
    from promptgrove.workspace.settings import load_settings

    settings = load_settings()
    settings.host = host or settings.host
    settings.check_sign_in()
    listener = _listen(settings.host, settings.port if port is None else port)
    settings.port = listener.getsockname()[1]
    # Here a bad setting is one line, and in uvicorn a traceback.
    with open_workspace(settings) as workspace:
        offer = first_link if settings.is_shared else owner_link
        link = offer(workspace) if settings.sign_in else None
        if settings.open_browser and not no_browser and not settings.is_shared:
            # A link of its own, so that the printed one is left for another browser.
            path = owner_link(workspace, replacing=False).path if link else ""
            opening = [settings.address + path]
            threading.Thread(target=webbrowser.open, args=opening, daemon=True).start()
    config = uvicorn.Config(
        create_app(settings),
        log_level="warning",
        lifespan="on",
        timeout_graceful_shutdown=SECONDS_FOR_REQUESTS,
    )
    server = uvicorn.Server(config)
    # uvicorn's own handlers would ignore a second interrupt while the jobs wind down.
    server.capture_signals = nullcontext  # type: ignore[assignment, method-assign]
    on_interrupt(lambda: setattr(server, "should_exit", True))
    say(f"Promptgrove is at {settings.local_address}", stderr=True)
    if link:
        say(f"Sign in with this one-time link: {settings.address}{link.path}", stderr=True)
    elif settings.sign_in:
        say("For a new sign-in link, run `promptgrove token link`.", stderr=True)
    server.run([listener])
    _exit_soon()


@commands.command()
def worker() -> None:
    """Run the jobs that a server queues, and shards of large runs."""
    from promptgrove.cli.output import say
    from promptgrove.runtime import running_jobs
    from promptgrove.workspace.folder import open_workspace

    with (
        suppress(KeyboardInterrupt),
        open_workspace() as workspace,
        running_jobs(workspace, background=True, worker=True),
    ):
        say("The worker is waiting for jobs.", stderr=True)
        while True:
            time.sleep(1)
    _exit_soon()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Set --host or --port."
        ) from None
    # asyncio sets this only on sockets of its own. Without it, a reply's body waits 40 ms for
    # the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _exit_soon() -> None:
    """Our work has ended, but a thread of DBOS's waits for a lost database without end."""
    timer = threading.Timer(SECONDS_TO_EXIT, os._exit, [0])
    timer.daemon = True
    timer.start()
