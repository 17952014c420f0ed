from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint, false
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Stored, UtcTime, now


class Version(DatedRecord, table=True):
    """A prompt with its model settings, an agent, or a column of outputs made elsewhere."""

    __table_args__ = (
        UniqueConstraint("dataset_id", "number"),
        UniqueConstraint("optimization_id", "candidate_id"),
        IDS_NEVER_REUSED,
    )

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE")
    number: int | None = None  # None hides an optimizer's candidate until it is promoted
    parent_id: int | None = None
    system: str = ""
    user: str = ""  # of an agent, the template of its input
    # The whole prompt, where `system` and `user` cannot hold it. They are blank then.
    prompt: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    model: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    agent: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    files: dict[str, str] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    repeats: int = 1
    output_column: str | None = None
    note: str = ""
    archived: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    optimization_id: int | None = None
    candidate_id: int | None = None
    results_revision: int = 0  # rises with every write of its outputs or scores


class Promotion(Stored, table=True):
    name: str = Field(primary_key=True)
    version_id: int = Field(foreign_key="version.id", index=True)
    promoted_at: datetime = Field(default_factory=now, sa_type=UtcTime)
