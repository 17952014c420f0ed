from sqlalchemy import LargeBinary
from sqlmodel import Field

from promptgrove.db.tables.base import Stored


class StoredFile(Stored, table=True):
    """An image or a PDF, kept once however many rows and datasets name it."""

    __tablename__ = "stored_file"
    __table_args__ = ({"info": {"rows_at_once": 4}},)  # for copies: each may take many megabytes

    digest: str = Field(primary_key=True)  # SHA-256
    content: bytes = Field(sa_type=LargeBinary)


class DatasetFile(Stored, table=True):
    __tablename__ = "dataset_file"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    digest: str = Field(primary_key=True, foreign_key="stored_file.digest", index=True)
