from sqlalchemy import JSON
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, Record, Stored


class FailureKind(Record, table=True):
    """Failures of one version that have a cause in common."""

    __tablename__ = "failure_kind"
    __table_args__ = (IDS_NEVER_REUSED,)

    version_id: int = Field(foreign_key="version.id", ondelete="CASCADE", index=True)
    job_id: int  # that named it
    name: str  # blank for the failures that fit no kind
    description: str
    remedy: str
    lies_in: str
    members: list[list[int]] = Field(sa_type=JSON)  # each a row's position and an output's digest


class KeptAnswer(Stored, table=True):
    """An expected answer that a person stands by, so that it is no suspect."""

    __tablename__ = "kept_answer"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    fingerprint: str = Field(primary_key=True)  # of the row's inputs and that answer
