"""Seeded rows, and outputs written straight into the database, for timing what reads them."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import Any

from sqlalchemy import func, select

from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.core.text.digests import text_digest
from promptgrove.db.bulk import insert_columns
from promptgrove.db.database import require
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score
from promptgrove.workspace.folder import Workspace

QUEUES = ["billing", "repairs", "safety", "stations", "account"]
COMMON = "the bike dock card charged twice brake loose station empty please help today again"
LETTERS = "eeeeeetttttaaaaooooiiiinnnnssshhhrrrddllcumwfgypbvk"  # about as often as in English
WORDS, SENTENCES, WORDS_IN_A_SENTENCE = 30_000, 10_000, 25
ROWS_AT_ONCE = 20_000


def tickets(rows: int, characters: int = 0) -> Iterator[tuple[str, str]]:
    """Each ticket's text, of one sentence or of about `characters`, and its queue.

    The words are made up, and follow Zipf's law as real ones do.
    """
    draw = random.Random(0)
    words = COMMON.split()
    words += ["".join(draw.choices(LETTERS, k=draw.randint(2, 9))) for _ in range(WORDS)]
    ranks = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    sentences = [
        " ".join(draw.choices(words, cum_weights=ranks, k=WORDS_IN_A_SENTENCE))
        for _ in range(min(rows, SENTENCES))
    ]
    length = max(1, round(characters / (fmean(map(len, sentences)) + 2)))
    for number in range(rows):
        yield f"Ticket {number}: {', '.join(draw.choices(sentences, k=length))}", queue_of(number)


def queue_of(number: int) -> str:
    return QUEUES[number % len(QUEUES)]


def answers(rows: int, accuracy: float) -> list[str]:
    draw = random.Random(accuracy)
    return [queue_of(n) if draw.random() < accuracy else draw.choice(QUEUES) for n in range(rows)]


def store_answers(
    workspace: Workspace, version_id: int, scored_by: int, texts: Sequence[str]
) -> None:
    """On SQLite, whose ids follow those that are given here."""
    digest = cache(text_digest)
    for start in range(0, len(texts), ROWS_AT_ONCE):
        page = texts[start : start + ROWS_AT_ONCE]
        scores = [float(text == queue_of(number)) for number, text in enumerate(page, start)]

        def for_all(rows: int = len(page), **values: object) -> dict[str, Sequence[Any]]:
            return {name: [value] * rows for name, value in values.items()}

        with workspace.db.write() as session:
            require(session, Version, version_id).results_revision += 1
            first = (session.scalar(select(func.max(Output.id))) or 0) + 1
            ids = range(first, first + len(page))
            outputs = for_all(version_id=version_id, status=int(OutputStatus.DONE), reasoning="")
            outputs |= for_all(repeat=0, generation=0, input_tokens=60, output_tokens=2)
            outputs |= for_all(cost=0.0001, latency=0.4)
            outputs |= {"id": ids, "position": range(start + 1, start + len(page) + 1)}
            outputs |= {"text": page, "digest": list(map(digest, page))}
            insert_columns(session, Output, outputs)
            grades = for_all(version_id=version_id, evaluator_version_id=scored_by)
            grades |= {"output_id": ids, "score": scores, "value": scores}
            grades |= {"feedback": ["" if score else "The queue is wrong." for score in scores]}
            insert_columns(session, Score, grades)
