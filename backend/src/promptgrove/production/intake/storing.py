"""Spans and log records into the database. What was delivered before is passed over."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import func, select
from sqlmodel import Session, col

from promptgrove.core.prompting.unrendering import DIGEST, LENGTHS
from promptgrove.core.text.digests import fingerprint
from promptgrove.datasets.states import pages
from promptgrove.db.bulk import insert_many
from promptgrove.db.database import Database, to_json
from promptgrove.db.tables.production import (
    ProductionCall,
    ProductionEvent,
    TraceUser,
    ValueLengths,
)
from promptgrove.production.intake import conventions
from promptgrove.production.intake.conventions import Content, first_of, joined
from promptgrove.production.intake.limits import MOST_BYTES_IN_A_CALL
from promptgrove.production.intake.records import LogRecord, Span, parsed, storable
from promptgrove.production.matching import Releases
from promptgrove.tabular.other_tools.messages import answer_in

NAME_CHARACTERS = 200  # these are indexed, and PostgreSQL limits an index entry's size
BYTES_BESIDE_TEXT = 400  # a row's other columns, and its entries in the indexes
LAST_SECOND = 2**33
MERGING_LOCK = 0x70726F64
BAD_IDS = "a trace id is not 16 bytes or a span id not 8; in JSON, both are hex"
TOO_LARGE = f"a call is over the limit of {MOST_BYTES_IN_A_CALL >> 20} MB"
_IDS = re.compile(r"(?!0{32})[0-9a-f]{32} [0-9a-f]{16}")

Row = dict[str, Any]
SpanKey = tuple[str, str]


@dataclass
class Stored:
    calls: int = 0
    size: int = 0
    rejected: Counter[str] = field(default_factory=Counter)  # by cause


def store_spans(database: Database, releases: Releases, spans: Iterable[Span]) -> Stored:
    stored, now = Stored(), time.time()
    calls: list[Row] = []
    users, lengths = set(), []
    for span in spans:
        attributes = conventions.completed(span.attributes)
        is_call = conventions.is_model_call(attributes)
        if not _IDS.fullmatch(f"{span.trace_id} {span.span_id}"):
            stored.rejected[BAD_IDS] += is_call
            continue
        users |= {
            (span.trace_id, attributes[key])
            for key in conventions.USER
            if _is_id(attributes.get(key))
        }
        if DIGEST in attributes:
            lengths += _lengths(attributes, now)
        if is_call:
            call = _call(span, attributes, now, releases)
            if call["size"] > MOST_BYTES_IN_A_CALL:
                stored.rejected[TOO_LARGE] += 1
            else:
                calls.append(call)
    served = [{"trace_id": t, "user_id": _name(user), "received": now} for t, user in users]
    if calls or served or lengths:
        with database.write() as session:
            _take_turns(session)
            insert_many(session, ProductionCall, calls, skip_taken=True)
            insert_many(session, TraceUser, served, skip_taken=True)
            insert_many(session, ValueLengths, lengths, skip_taken=True)
            bare = {(c["trace_id"], c["span_id"]) for c in calls if not c["messages"]}
            _fill_from_events(session, releases, bare)
    stored.calls, stored.size = len(calls), sum(call["size"] for call in calls)
    return stored


def store_log_records(
    database: Database, releases: Releases, records: Iterable[LogRecord]
) -> Stored:
    stored, now = Stored(), time.time()
    events: list[Row] = []
    alike: Counter[str] = Counter()  # a coarse clock gives two equal messages the same time
    for record in records:
        if not (content := conventions.content_in(record.event)):
            continue
        said = storable(vars(content))
        size = len(to_json(said).encode()) + BYTES_BESIDE_TEXT
        if not _IDS.fullmatch(f"{record.trace_id} {record.span_id}"):
            stored.rejected[BAD_IDS] += 1
        elif size > MOST_BYTES_IN_A_CALL:
            stored.rejected[TOO_LARGE] += 1
        else:
            alike[digest := fingerprint(record.span_id, record.time, said)] += 1
            events.append(
                {"trace_id": record.trace_id, "span_id": record.span_id, "content": said}
                | {"digest": f"{digest}{alike[digest]}", "nanoseconds": record.time % 2**63}
                | {"received": now, "size": size}
            )
    if events:
        with database.write() as session:
            _take_turns(session)
            insert_many(session, ProductionEvent, events, skip_taken=True)
            _fill_from_events(session, releases, {(e["trace_id"], e["span_id"]) for e in events})
    stored.size = sum(event["size"] for event in events)
    return stored


def _take_turns(session: Session) -> None:
    """Or two servers could store a call and its messages at once, and each miss the other's."""
    if session.connection().dialect.name == "postgresql":
        session.connection().execute(select(func.pg_advisory_xact_lock(MERGING_LOCK)))


def _call(span: Span, attributes: dict[str, Any], now: float, releases: Releases) -> Row:
    own = conventions.content_of(attributes)
    told = joined(map(conventions.content_in, span.events))
    content = Content(
        own.messages or told.messages, own.replies or told.replies, own.tools or told.tools
    )
    model = first_of(attributes, conventions.MODEL)
    started = span.start / 1e9 if 0 < span.start / 1e9 < LAST_SECOND else now
    model = None if model is None else _name(model)
    return {
        "trace_id": span.trace_id,
        "span_id": span.span_id,
        "service": _name(span.service),
        "model": model,
        "started": started,
        "received": now,
        "latency": (span.end - span.start) / 1e9 if span.end >= span.start > 0 else None,
        "input_tokens": _count(first_of(attributes, conventions.INPUT_TOKENS)),
        "output_tokens": _count(first_of(attributes, conventions.OUTPUT_TOKENS)),
        "error": span.error and storable(span.error[:2000]),
        **_content_columns(content, model, started, releases),
    }


def _content_columns(
    content: Content, model: str | None, started: float, releases: Releases
) -> Row:
    # With capture turned off, some instrumentations still send each message's role.
    has_text = any(message["content"] for message in content.messages)
    messages, tools = storable(content.messages if has_text else []), storable(content.tools)
    is_hollow = content.messages and not has_text
    output = None
    if content.replies and not is_hollow:
        output = storable(answer_in(storable(content.replies[0])))
    return {
        "messages": messages,
        "tools": tools,
        "output": output,
        "version_id": releases.version_of(messages, model, tools, started),
        "size": len(to_json([messages, tools, output]).encode()) + BYTES_BESIDE_TEXT,
    }


def _fill_from_events(session: Session, releases: Releases, keys: set[SpanKey]) -> None:
    pieces: dict[SpanKey, list[Content]] = defaultdict(list)
    in_order = select(ProductionEvent).order_by(
        col(ProductionEvent.nanoseconds), col(ProductionEvent.id)
    )
    for event in _of_spans(session, in_order, ProductionEvent, keys):
        pieces[event.trace_id, event.span_id].append(Content(**event.content))
    for call in _of_spans(session, select(ProductionCall), ProductionCall, set(pieces)):
        told = joined(pieces[call.trace_id, call.span_id])
        if len(told.messages) < len(call.messages):
            told.messages = call.messages
        told.tools = call.tools or told.tools
        columns = _content_columns(told, call.model, call.started, releases)
        columns["output"] = call.output or columns["output"]
        call.sqlmodel_update(columns)


def _of_spans(session: Session, query: Any, table: Any, keys: set[SpanKey]) -> Sequence[Any]:
    return [
        row
        for page in pages({trace_id for trace_id, _ in keys})
        for row in session.scalars(query.where(table.trace_id.in_(page)))
        if (row.trace_id, row.span_id) in keys
    ]


def _lengths(attributes: dict[str, Any], now: float) -> list[Row]:
    given = parsed(attributes.get(LENGTHS))
    if not isinstance(given, dict):
        return []
    sound = {_name(name): n for name, n in given.items() if _count(n) == n and n is not None}
    return [{"digest": _name(attributes[DIGEST]), "received": now, "lengths": sound}]


def _is_id(value: Any) -> bool:
    return isinstance(value, str | int) and value != ""


def _name(value: Any) -> str:
    name: str = storable(str(value)[:NAME_CHARACTERS])
    return name


def _count(value: Any) -> int | None:
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return int(value)
    return int(value) if isinstance(value, int | float) and 0 <= value < 2**31 else None
