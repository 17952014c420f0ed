"""Every table. A change here needs a migration in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, Index, TypeDecorator, UniqueConstraint
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

# Without this, SQLite hands the id of a deleted last row to the next one.
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """SQLite drops the time zone; this puts it back."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and value.tzinfo is None else value


class Record(SQLModel):
    id: int = Field(default=None, primary_key=True)


class DatedRecord(Record):
    created_at: datetime = Field(default_factory=now, sa_type=UtcTime)


class Dataset(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    name: str
    columns: list[str] = Field(sa_type=JSON)
    roles: dict[str, Any] = Field(sa_type=JSON)
    # Lets an experiment file find the rows that it imported before. Cleared when rows are added.
    fingerprint: str | None = Field(default=None, unique=True)
    split_seed: int = Field(default=0, sa_type=BigInteger)
    row_count: int = 0
    test_count: int = 0
    version_count: int = 0
    test_looks: int = 0  # final tests that have used the test rows


class DatasetRow(SQLModel, table=True):
    __tablename__ = "dataset_row"
    # Filters read this index alone, and so never load long cells.
    __table_args__ = (Index(None, "dataset_id", "position", "is_test", "category"),)

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)  # from 1, without gaps
    is_test: bool
    category: str | None
    duplicate_key: str
    cells: list[str] = Field(sa_type=JSON)


class Version(DatedRecord, table=True):
    """A prompt with its model settings, or a column of outputs that were made elsewhere."""

    __table_args__ = (
        UniqueConstraint("dataset_id", "number"),
        UniqueConstraint("optimization_id", "candidate_id"),
        IDS_NEVER_REUSED,
    )

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE")
    number: int | None = None  # None hides an optimizer's candidate until it is promoted
    parent_id: int | None = None
    system: str = ""
    user: str = ""
    model: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    repeats: int = 1
    output_column: str | None = None
    note: str = ""
    optimization_id: int | None = None
    candidate_id: int | None = None
    tuned: bool = False  # an optimizer fitted it, or an ancestor, to the search rows
    results_revision: int = 0  # rises with every write of its outputs or scores


class Promotion(SQLModel, table=True):
    name: str = Field(primary_key=True)
    version_id: int = Field(foreign_key="version.id", index=True)
    promoted_at: datetime = Field(default_factory=now, sa_type=UtcTime)


class Evaluator(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    name: str
    plugin_folder: str | None = None  # set only by an experiment file


class EvaluatorVersion(DatedRecord, table=True):
    __tablename__ = "evaluator_version"
    __table_args__ = (UniqueConstraint("evaluator_id", "number"), IDS_NEVER_REUSED)

    evaluator_id: int = Field(foreign_key="evaluator.id", ondelete="CASCADE")
    number: int
    definition: dict[str, Any] = Field(sa_type=JSON)
    code_fingerprint: str = ""


class Attachment(Record, table=True):
    """An evaluator's use on one dataset."""

    __table_args__ = (UniqueConstraint("dataset_id", "evaluator_id"), IDS_NEVER_REUSED)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE")
    evaluator_id: int = Field(foreign_key="evaluator.id", ondelete="CASCADE")
    weight: float
    threshold: float


class Output(Record, table=True):
    """Only ever added. For a version, row and repeat, the highest id is the current one."""

    __table_args__ = (
        Index(None, "version_id", "position", "repeat", "status", "digest", "cost", "latency"),
        IDS_NEVER_REUSED,
    )

    version_id: int = Field(foreign_key="version.id", ondelete="CASCADE")
    position: int
    repeat: int
    generation: int  # how often the user has asked for this output afresh
    status: int  # an OutputStatus
    digest: int = Field(sa_type=BigInteger)
    input_tokens: int
    output_tokens: int
    cost: float | None
    latency: float | None
    error: str | None
    reasoning: str
    text: str


class Score(Record, table=True):
    """Only ever added. For an output and evaluator version, the highest id is the current one."""

    __table_args__ = (
        Index(None, "version_id", "evaluator_version_id", "output_id", "score"),
        IDS_NEVER_REUSED,
    )

    output_id: int = Field(foreign_key="output.id", ondelete="CASCADE", index=True)
    version_id: int
    evaluator_version_id: int = Field(foreign_key="evaluator_version.id", ondelete="CASCADE")
    score: float | None  # from 0 to 1; None when the evaluator failed
    value: float | None  # on the evaluator's own scale
    error: str | None
    feedback: str
    raw_reply: str | None


class Annotation(Record, table=True):
    """A person's view of one exact text for one row, whichever version wrote that text."""

    __table_args__ = (
        UniqueConstraint("dataset_id", "position", "digest", "author"),
        IDS_NEVER_REUSED,
    )

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE")
    position: int
    digest: int = Field(sa_type=BigInteger)
    author: str
    thumb: str | None
    updated_at: datetime = Field(default_factory=now, sa_type=UtcTime)
    note: str
    output_text: str


class Call(SQLModel, table=True):
    """The ledger: a model's reply, kept so that it is never paid for again."""

    key: str = Field(primary_key=True)
    job_id: int | None = Field(index=True)
    role: str
    input_tokens: int
    output_tokens: int
    cost: float | None
    latency: float
    finish_reason: str
    reasoning: str
    text: str


class Job(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    kind: str
    title: str
    fingerprint: str = Field(index=True)  # equal for jobs that do the same work
    status: str = Field(default="stopped", index=True)
    attempt: int = 0
    stop_requested: bool = False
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


class Optimization(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    job_id: int = Field(foreign_key="job.id", ondelete="CASCADE", unique=True)
    setup: dict[str, Any] = Field(sa_type=JSON)
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    rows: dict[str, Any] = Field(sa_type=JSON)
    state: str | None = None  # the engine's own JSON
