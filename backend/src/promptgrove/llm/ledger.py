"""The ledger of finished calls, in the database."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, delete, func, select, update
from sqlmodel import Session, col

from promptgrove.db.batching import BatchWriter
from promptgrove.db.bulk import insert_many, insert_new
from promptgrove.db.database import Database, after_commit
from promptgrove.db.tables.jobs import Call, CallUse, Job
from promptgrove.llm.budget import Spend
from promptgrove.llm.calls import FAILED_BEFORE, UNANSWERED, Reply, Role, Stopped

GATHER_SECONDS = 0.005  # for which a capped call waits, so that others share its commit
DATASET_TO_COME = 0  # owns the calls that a dataset is made from, until `adopt_calls`
KEYS_AT_ONCE = 500
REPLY_FIELDS = (
    "text",
    "reasoning",
    "finish_reason",
    "input_tokens",
    "output_tokens",
    "cost",
    "latency",
)
_RECORDED = select(*(getattr(Call, name) for name in ("key", "dataset_id", *REPLY_FIELDS))).where(
    col(Call.key).in_(bindparam("keys", expanding=True))
)


class DatabaseLedger:
    """Look-ups that arrive together share a query, and writes share a commit."""

    def __init__(
        self, database: Database, writer: BatchWriter, job: Job | None, dataset_id: int | None
    ) -> None:
        self._database = database
        self._writer = writer
        self._job, self._dataset_id = job, dataset_id
        self._taken_over = False
        self._noting: asyncio.Task[None] | None = None
        self._unwritten: dict[str, Reply] = {}
        self._wanted: set[str] = set()
        self._lookup: tuple[asyncio.Task[dict[str, Reply]], asyncio.Event] | None = None

    async def get(self, key: str) -> Reply | None:
        if reply := self._unwritten.get(key):
            return reply
        self._wanted.add(key)
        if self._lookup is None:
            task, ended = self._lookup = asyncio.create_task(self._look_up()), asyncio.Event()
            task.add_done_callback(lambda _: ended.set())
        task, ended = self._lookup
        await ended.wait()  # a caller that is cancelled leaves the task to the others
        return task.result().get(key)

    def put(self, key: str, reply: Reply, role: Role) -> None:
        self._unwritten[key] = reply
        self._writer.add(self._store, self._record(key, reply, role))

    def charge(self, reply: Reply, role: Role) -> None:
        self.put(_unused_key(), replace(reply, text="", reasoning=""), role)

    def discard(self, key: str) -> None:
        self._writer.add(self._retire, key)

    async def note_attempt(self, charge: Reply, role: Role) -> str:
        key = _unused_key()
        self._writer.add(self._begin, self._record(key, charge, role))
        self._noting = self._noting or asyncio.create_task(self._write_noted())
        try:
            await asyncio.shield(self._noting)
            if self._taken_over:
                raise Stopped
        except BaseException:
            self.end_attempt(key)
            raise
        return key

    def end_attempt(self, key: str) -> None:
        self._writer.add(self._end, key)

    def _record(self, key: str, reply: Reply, role: Role) -> dict[str, Any]:
        payer = self._job.id if self._job and reply.finish_reason != FAILED_BEFORE else None
        values = {name: getattr(reply, name) for name in REPLY_FIELDS}
        return {"key": key, "job_id": payer, "dataset_id": self._dataset_id, "role": role, **values}

    async def _write_noted(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self._noting = None
        await self._writer.flush()

    async def _look_up(self) -> dict[str, Reply]:
        keys, self._wanted, self._lookup = self._wanted, set(), None
        replies = {}
        for key, owner, *values in await asyncio.to_thread(self._read, keys):
            replies[key] = Reply(**dict(zip(REPLY_FIELDS, values, strict=True)))
            if owner != self._dataset_id:
                self._writer.add(self._use, key)
        return replies

    def _read(self, keys: set[str]) -> Sequence[Any]:
        with self._database.read() as session:
            return session.connection().execute(_RECORDED, {"keys": list(keys)}).all()

    # The writer runs these in the order of their names, which is the order that they need.

    def _begin(self, session: Session, attempts: list[dict[str, Any]]) -> None:
        insert_many(session, Call, attempts)
        if self._job:
            # A process that was taken for dead must not spend what its successor counts on.
            current = select(col(Job.attempt)).filter_by(id=self._job.id).with_for_update(read=True)
            self._taken_over = session.connection().scalar(current) != self._job.attempt

    def _end(self, session: Session, keys: list[str]) -> None:
        session.connection().execute(delete(Call).where(col(Call.key).in_(keys)))

    def _retire(self, session: Session, keys: list[str]) -> None:
        connection = session.connection()
        for key in sorted(keys):
            connection.execute(delete(Call).filter_by(key=key, finish_reason=FAILED_BEFORE))
            retired = update(Call).filter_by(key=key).values(key=_unused_key())
            connection.execute(retired.values(text="", reasoning=""))

    def _store(self, session: Session, calls: list[dict[str, Any]]) -> None:
        newest = {call["key"]: call for call in calls}
        # Sorted, so that two processes with the same keys cannot deadlock.
        in_order = [newest[key] for key in sorted(newest)]
        added = set(insert_many(session, Call, in_order, skip_taken=True, returning="key"))
        # Another process recorded the same call meanwhile. Its answer stands, but both were paid.
        late = [c for c in calls if c["key"] not in added or c is not newest[c["key"]]]
        paid = [c | {"key": _unused_key()} for c in late if c["job_id"] is not None]
        insert_many(session, Call, paid)
        after_commit(session, lambda: [self._unwritten.pop(call["key"], None) for call in calls])

    def _use(self, session: Session, keys: list[str]) -> None:
        if self._dataset_id not in (None, DATASET_TO_COME):
            uses = [{"key": key, "dataset_id": self._dataset_id} for key in sorted(keys)]
            session.connection().execute(insert_new(session, CallUse), uses)


def _unused_key() -> str:
    return secrets.token_hex(32)


def adopt_calls(session: Session, dataset_id: int, keys: Sequence[str]) -> None:
    """Keep these calls for as long as the dataset."""
    run = session.connection().execute
    is_free = col(Call.dataset_id).is_(None) | (col(Call.dataset_id) == DATASET_TO_COME)
    for start in range(0, len(keys), KEYS_AT_ONCE):
        own = col(Call.key).in_(keys[start : start + KEYS_AT_ONCE])
        run(update(Call).where(own, is_free).values(dataset_id=dataset_id))
        others = run(select(col(Call.key)).where(own, col(Call.dataset_id) != dataset_id))
        uses = [{"key": key, "dataset_id": dataset_id} for key in others.scalars()]
        insert_many(session, CallUse, uses, skip_taken=True)


def forget_calls(session: Session, dataset_id: int) -> None:
    """Delete a dataset's calls, but for those that another dataset has replayed.

    Calls that name no dataset go too, since they may hold this one's text. Those of the assistant
    and of test generation are never replayed.
    """
    connection = session.connection()
    connection.execute(delete(CallUse).filter_by(dataset_id=dataset_id))
    heir = select(func.min(CallUse.dataset_id)).where(col(CallUse.key) == Call.key)
    is_ours = (col(Call.dataset_id) == dataset_id) | col(Call.dataset_id).is_(None)
    has_heir = col(Call.key).in_(select(col(CallUse.key)))
    connection.execute(
        update(Call).where(is_ours, has_heir).values(dataset_id=heir.scalar_subquery())
    )
    connection.execute(delete(Call).where(is_ours))


def spend_of_job(database: Database, job_id: int) -> Spend:
    """What a job's attempts may have been billed. Right after a kill too, unlike its progress."""
    query = (
        select(
            col(Call.role),
            func.count(),
            func.sum(Call.input_tokens),
            func.sum(Call.output_tokens),
            func.sum(Call.cost),
            func.count().filter(col(Call.finish_reason) == UNANSWERED),
            func.count(col(Call.cost)),
        )
        .where(col(Call.job_id) == job_id)
        .group_by(Call.role)
    )
    with database.read() as session:
        roles = session.connection().execute(query).all()
    all_priced = all(priced == calls for _, calls, *_, priced in roles)
    return Spend.model_validate(
        {f"{role}_calls": calls for role, calls, *_ in roles}
        | {
            "unanswered_calls": sum(role[5] for role in roles),
            "input_tokens": sum(role[2] for role in roles),
            "output_tokens": sum(role[3] for role in roles),
            "cost": sum(role[4] or 0 for role in roles) if all_priced else None,
        }
    )


def longest_replies(database: Database, job_id: int) -> dict[Role, int]:
    """The most output tokens that a reply to the job has had, in each role."""
    query = (
        select(col(Call.role), func.max(Call.output_tokens))
        .where(col(Call.job_id) == job_id, col(Call.finish_reason) != UNANSWERED)
        .group_by(Call.role)
    )
    with database.read() as session:
        longest: list[Any] = list(session.connection().execute(query))
    return dict(longest)
