"""The gateway alone, with a ledger in memory, against the simulated provider in its own process.

cd backend && python -m benchmarks.gateway
"""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import suppress

import aiohttp

from promptgrove.core.models import ModelSpec
from promptgrove.llm.calls import MemoryLedger
from promptgrove.llm.gateway import Gateway

PENDING = 1000
# Calls, seconds a call, and the number in flight above which the provider refuses.
CASES = [(3000, 0.0, 64), (200, 0.5, 4), (1000, 0.5, 64), (5000, 0.5, 500)]


async def provider_counts(url: str) -> dict[str, int]:
    async with aiohttp.ClientSession() as session, asyncio.timeout(60):
        while True:
            with suppress(aiohttp.ClientConnectorError):
                counts: dict[str, int] = await (await session.get(f"{url}/stats")).json()
                return counts
            await asyncio.sleep(0.1)


async def measure(url: str, calls: int) -> str:
    await provider_counts(url)  # waits for it to start
    spec, numbers = ModelSpec(name="echo", base_url=f"{url}/v1"), iter(range(calls))

    async def work(gateway: Gateway) -> None:
        for number in numbers:
            await gateway.complete(spec, [{"role": "user", "content": f"Row {number}"}])

    started, cpu = time.perf_counter(), time.process_time()
    async with Gateway(MemoryLedger()) as gateway:
        await asyncio.gather(*(work(gateway) for _ in range(PENDING)))
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    refused = (await provider_counts(url)).get("status_429", 0)
    return f"{seconds:.1f} s, {cpu:.2f} s of CPU, {refused / (calls + refused):.1%} refused"


def main() -> None:
    for calls, seconds, capacity in CASES:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = f"--port {port} --task-seconds {seconds} --capacity {capacity}".split()
        command = [sys.executable, "-m", "benchmarks.arena.server", *options]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                result = asyncio.run(measure(f"http://127.0.0.1:{port}", calls))
            finally:
                server.terminate()
        print(f"{calls} calls of {seconds} s, limit {capacity}: {result}")


if __name__ == "__main__":
    main()
