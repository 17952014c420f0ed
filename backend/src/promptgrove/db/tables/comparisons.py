from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Stored


class Comparison(DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    job_id: int = Field(foreign_key="job.id", ondelete="CASCADE", unique=True)
    setup: dict[str, Any] = Field(sa_type=JSON)
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON)


class ComparedRow(Stored, table=True):
    """One row as a comparison counted it. Later outputs and scores do not change it."""

    __tablename__ = "compared_row"
    # Counts, the chart and rankings read this index alone.
    __table_args__ = (Index(None, "comparison_id", "outcome", "gain", "number"),)

    comparison_id: int = Field(primary_key=True, foreign_key="comparison.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)  # its place in the comparison's order, from 1
    position: int
    category: str | None
    outcome: str
    gain: float | None  # the challenger's score minus the baseline's, or a pairwise 1, 0 or -1
    least_gain: float | None = None  # with missing scores set against the challenger
    most_gain: float | None = None
    error: str | None
    baseline: dict[str, Any] = Field(sa_type=JSON)
    challenger: dict[str, Any] = Field(sa_type=JSON)
    parts: dict[str, Any] = Field(sa_type=JSON)  # both sides' scores, by evaluator or dimension
    judgements: list[Any] = Field(sa_type=JSON)  # a pairwise judge's answers, for each repeat
