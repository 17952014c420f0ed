"""Releases, and what applications send. Times of the latter are seconds since 1970."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Double, Index, Integer, UniqueConstraint
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Stored

# Two thousand calls a second use up 32 bits in twelve days. SQLite's own ids have 64.
WIDE_ID: Any = BigInteger().with_variant(Integer(), "sqlite")


class Release(DatedRecord, table=True):
    """An entry in a name's history. Only ever added."""

    __table_args__ = (IDS_NEVER_REUSED,)

    name: str = Field(index=True)
    action: str  # promote, rollback or withdraw
    version_id: int | None = Field(foreign_key="version.id", ondelete="SET NULL", index=True)
    author: str | None = None
    back_to: int | None = None  # the entry that a rollback from this one returns to
    verdict: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))


class ProductionCall(Stored, table=True):
    __tablename__ = "production_call"
    __table_args__ = (
        UniqueConstraint("trace_id", "span_id"),
        Index(None, "started"),
        Index(None, "service", "started"),
        Index(None, "version_id", "started"),
        Index(None, "received", "size"),
        IDS_NEVER_REUSED,
    )

    id: int = Field(default=None, primary_key=True, sa_type=WIDE_ID)
    trace_id: str
    span_id: str
    service: str
    model: str | None
    version_id: int | None  # the released version whose templates give its messages
    started: float = Field(sa_type=Double)
    received: float = Field(sa_type=Double)
    latency: float | None = Field(sa_type=Double)
    input_tokens: int | None
    output_tokens: int | None
    size: int
    error: str | None
    output: str | None
    messages: list[Any] = Field(sa_type=JSON)
    tools: list[Any] = Field(sa_type=JSON)


class ProductionEvent(Stored, table=True):
    """A log record with some of a call's messages. It may come before the call, or after."""

    __tablename__ = "production_event"
    __table_args__ = (
        UniqueConstraint("trace_id", "span_id", "digest"),
        Index(None, "received", "size"),
        IDS_NEVER_REUSED,
    )

    id: int = Field(default=None, primary_key=True, sa_type=WIDE_ID)
    trace_id: str
    span_id: str
    digest: str
    nanoseconds: int = Field(sa_type=BigInteger)
    received: float = Field(sa_type=Double)
    size: int
    content: dict[str, Any] = Field(sa_type=JSON)


class Feedback(Stored, table=True):
    trace_id: str = Field(primary_key=True)
    thumb: str | None = Field(default=None, index=True)
    received: float = Field(sa_type=Double)
    note: str = ""


class TraceUser(Stored, table=True):
    """Whom a trace served. Any of its spans may say so, and so may its feedback."""

    __tablename__ = "trace_user"

    trace_id: str = Field(primary_key=True)
    user_id: str = Field(primary_key=True, index=True)
    received: float = Field(sa_type=Double)


class ValueLengths(Stored, table=True):
    """Where each variable ends, for messages that could be taken apart in several ways."""

    __tablename__ = "value_lengths"

    digest: str = Field(primary_key=True)
    received: float = Field(sa_type=Double)
    lengths: dict[str, int] = Field(sa_type=JSON)


class CallInDataset(Stored, table=True):
    __tablename__ = "call_in_dataset"

    call_id: int = Field(
        primary_key=True, foreign_key="production_call.id", ondelete="CASCADE", sa_type=WIDE_ID
    )
    dataset_id: int = Field(
        primary_key=True, foreign_key="dataset.id", ondelete="CASCADE", index=True
    )
    position: int
