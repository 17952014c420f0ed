"""What lets a text search pass over long rows. See `core.text.signatures`."""

from sqlalchemy import LargeBinary
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, Record, Stored


class SignedRows(Record, table=True):
    """Rows that a revision wrote together. A row that changes later leaves its signature behind."""

    __tablename__ = "signed_rows"
    __table_args__ = (IDS_NEVER_REUSED,)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE", index=True)
    revision: int
    positions: bytes = Field(sa_type=LargeBinary)  # four bytes each, the lowest first


class SignatureBand(Stored, table=True):
    __tablename__ = "signature_band"

    rows_id: int = Field(primary_key=True, foreign_key="signed_rows.id", ondelete="CASCADE")
    band: int = Field(primary_key=True)
    bits: bytes = Field(sa_type=LargeBinary)  # as many bytes for each of the rows
