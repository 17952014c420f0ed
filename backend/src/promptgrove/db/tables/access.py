from datetime import datetime

from sqlmodel import Field

from promptgrove.db.tables.base import IDS_NEVER_REUSED, DatedRecord, Stored, UtcTime


class Token(DatedRecord, table=True):
    """A person or a program that may use the server."""

    __table_args__ = (IDS_NEVER_REUSED,)

    name: str = Field(unique=True)
    role: str


class Secret(Stored, table=True):
    """The hash of something that proves a token: its own secret, a link's or a browser's."""

    digest: str = Field(primary_key=True)
    token_id: int = Field(foreign_key="token.id", ondelete="CASCADE", index=True)
    kind: str
    expires_at: datetime | None = Field(sa_type=UtcTime)
