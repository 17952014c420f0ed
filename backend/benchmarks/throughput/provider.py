"""The simulated provider, with two more ways of pushing back."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks.arena.server import Provider
from benchmarks.arena.world import World

BURST_SECONDS = 3  # of a rate limit's allowance can be used at once


@dataclass(frozen=True)
class Limits:
    seconds: float = 0.0  # for a call, on average
    capacity: int = 10_000  # calls in flight above this are refused
    per_minute: int | None = None
    slots: int = 10_000  # calls in flight above this wait, as at a local server


@asynccontextmanager
async def serving(world: World, limits: Limits) -> AsyncIterator[tuple[str, Counter[str]]]:
    """Its base_url, and its counts."""
    provider = Provider(world, limits.seconds, capacity=limits.capacity)
    stats, slots = provider.stats, asyncio.Semaphore(limits.slots)
    next_free = 0.0

    @web.middleware
    async def push_back(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal next_free
        if limits.per_minute:
            now = time.monotonic()
            if (wait := next_free - now - BURST_SECONDS) > 0:
                stats["status_429"] += 1
                error = {"error": {"message": "Rate limit reached"}}
                headers = {"Retry-After": str(math.ceil(wait))}
                return web.json_response(error, status=429, headers=headers)
            next_free = max(next_free, now) + 60 / limits.per_minute
        stats["open"] += 1
        stats["peak_open"] = max(stats["peak_open"], stats["open"])
        try:
            async with slots:
                return await handler(request)
        finally:
            stats["open"] -= 1

    app = provider.app()
    app.middlewares.append(push_back)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1", stats
    finally:
        await runner.cleanup()
