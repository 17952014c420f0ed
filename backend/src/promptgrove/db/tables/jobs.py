from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Stored, UtcTime


class Call(Stored, table=True):
    """The ledger: a model's reply, kept so that it is never paid for again."""

    key: str = Field(primary_key=True)
    job_id: int | None = Field(index=True)
    dataset_id: int | None = None  # for which it was made; it is deleted with it
    role: str
    input_tokens: int
    output_tokens: int
    cost: float | None
    latency: float
    finish_reason: str
    reasoning: str
    text: str


class CallUse(Stored, table=True):
    """A dataset that replayed a call which was not made for it, and so keeps that call alive."""

    __tablename__ = "call_use"

    key: str = Field(primary_key=True)
    dataset_id: int = Field(primary_key=True)


class Claim(Stored, table=True):
    """A call that a job is making, while other jobs run that might make it too."""

    key: str = Field(primary_key=True)
    job_id: int


class Job(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    revision: int = Field(default=1, sa_column_kwargs={"server_default": "1"})  # of its dataset
    kind: str
    title: str
    fingerprint: str = Field(index=True)  # equal for jobs that do the same work
    status: str = Field(default="stopped", index=True)
    attempt: int = 0
    stop_requested: bool = False
    stop_forced: bool = False  # the calls in flight are not waited for
    in_background: bool = False  # a server runs it, and takes it up again after a restart
    executor_id: str | None = None
    heartbeat_at: datetime | None = Field(default=None, sa_type=UtcTime)
    finished_at: datetime | None = Field(default=None, sa_type=UtcTime)
    phase: str = ""
    done: int = 0
    total: int = 0
    error: str | None = None
    spend: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    params: dict[str, Any] = Field(sa_type=JSON)
    # Of a kind of job that has no table of its own.
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))


class Shard(Stored, table=True):
    """A part of a job that is on offer to workers, or that one of them has taken."""

    job_id: int = Field(primary_key=True, foreign_key="job.id", ondelete="CASCADE")
    attempt: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    executor_id: str | None = None
    heartbeat_at: datetime | None = Field(default=None, sa_type=UtcTime)
    done: int = 0
    finished: bool = False
    recalled: bool = False  # the attempt is ending, and waits for the worker's calls in flight


class Worker(Stored, table=True):
    """A `promptgrove worker` process."""

    executor_id: str = Field(primary_key=True)
    heartbeat_at: datetime = Field(sa_type=UtcTime)
