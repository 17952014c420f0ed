from datetime import datetime

from sqlalchemy import JSON, BigInteger, UniqueConstraint, false
from sqlmodel import Field

from promptgrove.db.tables import optimizations  # noqa: F401 (for a foreign key)
from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Record, Stored, UtcTime


class LabellingSetup(Stored, table=True):
    __tablename__ = "labelling_setup"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    instructions: str = ""
    # The dataset's size when its owner said that the file's labels are a random sample.
    random_at_rows: int | None = None
    # Whose outputs the queue offers; None for the newest versions'.
    versions: list[int] | None = Field(default=None, sa_type=JSON(none_as_null=True))


class ReasonKeys(Stored, table=True):
    """What one person's keys 1 to 9 stand for in the queue."""

    __tablename__ = "reason_keys"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    author: str = Field(primary_key=True)
    reasons: list[str | None] = Field(sa_type=JSON)


class Skip(Stored, table=True):
    """A text that one person chose not to judge."""

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    digest: int = Field(primary_key=True, sa_type=BigInteger)
    author: str = Field(primary_key=True)


class Confirmation(DatedRecord, table=True):
    """People's blind comparison of an optimizer run's baseline and winner."""

    __table_args__ = (UniqueConstraint("optimization_id", "candidate_id"), IDS_NEVER_REUSED)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    optimization_id: int = Field(foreign_key="optimization.id", ondelete="CASCADE")
    candidate_id: int
    judged_better: bool  # by the evaluators, in the final test
    identical: int  # test rows on which the two gave the same text
    # In the order shown: the output on side A, that on side B, and whether A is the winner's.
    pairs: list[tuple[int, int, bool]] = Field(sa_type=JSON)


class Preference(Record, table=True):
    """One person's vote on one pair."""

    __table_args__ = (UniqueConstraint("confirmation_id", "pair", "author"), IDS_NEVER_REUSED)

    confirmation_id: int = Field(foreign_key="confirmation.id", ondelete="CASCADE")
    pair: int
    author: str
    gain: int  # 1 for the winner, -1 for the baseline, 0 for equal
    # It came after the verdict had been shown, so it does not count.
    late: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class DealtPair(Stored, table=True):
    """A pair that one person has been given, and that others are not given for a while."""

    __tablename__ = "dealt_pair"

    confirmation_id: int = Field(
        primary_key=True, foreign_key="confirmation.id", ondelete="CASCADE"
    )
    pair: int = Field(primary_key=True)
    author: str
    dealt_at: datetime = Field(sa_type=UtcTime)
