"""The least that a client can do: post each row, with a known number in flight, and store nothing.

python bare.py BASE_URL IN_FLIGHT, in a folder with rows.csv and prompt.txt
"""

import asyncio
import csv
import json
import sys
from pathlib import Path

import aiohttp


async def score(rows: list[dict[str, str]], prompt: str, base_url: str, in_flight: int) -> float:
    waiting, right = iter(rows), 0

    async def work(session: aiohttp.ClientSession) -> None:
        nonlocal right
        for row in waiting:
            turns = [("system", prompt), ("user", row["ticket"])]
            body = {"model": "task", "messages": [{"role": r, "content": c} for r, c in turns]}
            async with session.post(f"{base_url}/chat/completions", json=body) as response:
                reply = await response.json()
            right += reply["choices"][0]["message"]["content"] == row["queue"]

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(*(work(session) for _ in range(in_flight)))
    return right / len(rows)


if __name__ == "__main__":
    with Path("rows.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    work = score(rows, Path("prompt.txt").read_text(), sys.argv[1], int(sys.argv[2]))
    print(json.dumps({"score": asyncio.run(work)}))
