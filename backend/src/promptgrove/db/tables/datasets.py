from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, false
from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Record, Stored, UtcTime, now

_FALSE = {"server_default": false()}


class Shape(Stored):
    """What a revision can change of a dataset as a whole."""

    columns: list[str] = Field(sa_type=JSON)
    roles: dict[str, Any] = Field(sa_type=JSON)
    role_edits: dict[str, int] = Field(
        default_factory=dict, sa_type=JSON, sa_column_kwargs={"server_default": "{}"}
    )
    split_seed: int = Field(default=0, sa_type=BigInteger)
    row_count: int = 0  # its positions, those of deleted rows included
    deleted_count: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    test_count: int = 0


class Dataset(Shape, DatedRecord, table=True):
    __table_args__ = (IDS_NEVER_REUSED,)

    name: str
    revision: int = Field(default=1, sa_column_kwargs={"server_default": "1"})
    source: str | None = None  # the name or the path by which experiment files find it
    fingerprint: str | None = Field(default=None, unique=True)  # of what its source last held
    roles_by_hand: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    version_count: int = 0

    @property
    def live_count(self) -> int:
        return self.row_count - self.deleted_count


class Revision(Shape, table=True):
    """One change to a dataset, with the shape that it left."""

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    created_at: datetime = Field(default_factory=now, sa_type=UtcTime)
    author: str
    note: str
    added: int = 0
    changed: int = 0
    deleted: int = 0
    restored: int = 0


class RowState(Stored):
    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)  # from 1, without gaps, and for good
    is_test: bool
    category: str | None
    duplicate_key: str
    cells: list[str] = Field(sa_type=JSON)
    is_deleted: bool = Field(default=False, sa_column_kwargs=_FALSE)
    # See core.data.edit_marks.
    edits: dict[str, int] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    edited_late: bool = Field(default=False, sa_column_kwargs=_FALSE)  # when it had outputs


class DatasetRow(RowState, table=True):
    """A row as it is now."""

    __tablename__ = "dataset_row"
    # Filters read this index alone, and so never load long cells.
    __table_args__ = (
        Index(None, "dataset_id", "position", "is_test", "category", "duplicate_key"),
    )

    changed_in: int = Field(default=0, sa_column_kwargs={"server_default": "0"})


class PastRow(RowState, table=True):
    """A row as it was until a revision changed it. Without cells, it had those of its next form."""

    __tablename__ = "past_row"
    __table_args__ = (Index(None, "dataset_id", "until", "position"),)

    until: int = Field(primary_key=True)


class FileRow(Stored, table=True):
    """What a dataset's file holds, for a row that someone has made differ from it."""

    __tablename__ = "file_row"

    dataset_id: int = Field(primary_key=True, foreign_key="dataset.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    cells: dict[str, str] | None = Field(sa_type=JSON(none_as_null=True))  # None: no such row


class ShelvedLabel(Record, table=True):
    """A label whose row was deleted or given other inputs. It returns when they do."""

    __tablename__ = "shelved_label"
    __table_args__ = (Index(None, "dataset_id", "position"), IDS_NEVER_REUSED)

    dataset_id: int = Field(foreign_key="dataset.id", ondelete="CASCADE")
    position: int
    inputs: dict[str, str] = Field(sa_type=JSON)
    label: dict[str, Any] = Field(sa_type=JSON)  # the columns of its annotation
