from sqlalchemy import JSON, BigInteger, UniqueConstraint
from sqlmodel import Field, SQLModel

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Record


class LabellingSetup(SQLModel, table=True):
    __tablename__ = "labelling_setup"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    instructions: str = ""
    # The dataset's size when its owner said that the file's labels are a random sample.
    random_at_rows: int | None = None


class Skip(SQLModel, table=True):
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
    """One vote for each pair, so that the test counts no row twice."""

    __table_args__ = (UniqueConstraint("confirmation_id", "pair"), IDS_NEVER_REUSED)

    confirmation_id: int = Field(foreign_key="confirmation.id", ondelete="CASCADE")
    pair: int
    author: str
    gain: int  # 1 for the winner, -1 for the baseline, 0 for equal
