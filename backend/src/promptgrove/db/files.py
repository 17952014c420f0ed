"""Images and PDFs by the digest of their content. One stays for as long as a dataset names it."""

from collections.abc import Callable, Iterable, Mapping

from sqlalchemy import delete, exists
from sqlmodel import Session, col, select

from promptgrove.core.prompting.media import TAG, TAG_START
from promptgrove.db.bulk import insert_many, insert_new
from promptgrove.db.database import Database
from promptgrove.db.tables.files import DatasetFile, StoredFile

_DIGESTS_AT_ONCE = 500


def keep_files(session: Session, dataset_id: int, files: Mapping[str, Callable[[], bytes]]) -> None:
    """Only those that are new are read, one at a time."""
    connection, digests = session.connection(), sorted(files)
    for start in range(0, len(digests), _DIGESTS_AT_ONCE):
        page = digests[start : start + _DIGESTS_AT_ONCE]
        known = select(StoredFile.digest).where(col(StoredFile.digest).in_(page))
        for digest in sorted(set(page) - set(session.exec(known))):
            record = {"digest": digest, "content": files[digest]()}
            connection.execute(insert_new(session, StoredFile), record)
        links = [{"dataset_id": dataset_id, "digest": digest} for digest in page]
        connection.execute(insert_new(session, DatasetFile), links)


def keep_named_files(session: Session, dataset_id: int, cells: Iterable[str]) -> None:
    """A cell that was copied from another dataset must not lose its file with that one."""
    if session.exec(select(StoredFile.digest).limit(1)).first() is None:
        return
    digests = sorted({t["digest"] for c in cells if TAG_START in c for t in TAG.finditer(c)})
    for start in range(0, len(digests), _DIGESTS_AT_ONCE):
        is_named = col(StoredFile.digest).in_(digests[start : start + _DIGESTS_AT_ONCE])
        stored = session.exec(select(StoredFile.digest).where(is_named))
        links = [{"dataset_id": dataset_id, "digest": digest} for digest in stored]
        insert_many(session, DatasetFile, links, skip_taken=True)


def read_file(database: Database, digest: str) -> bytes | None:
    with database.read() as session:
        return session.exec(select(StoredFile.content).where(StoredFile.digest == digest)).first()


def forget_unused_files(session: Session) -> None:
    session.flush()
    used = exists().where(col(DatasetFile.digest) == col(StoredFile.digest))
    session.connection().execute(delete(StoredFile).where(~used))
