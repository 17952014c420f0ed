"""The owner: the admin who runs the server, and whom the link that it prints signs in."""

from sqlalchemy import update
from sqlmodel import Session, col, select

from promptgrove.core.errors import ConflictError
from promptgrove.db.tables import all_tables
from promptgrove.db.tables.access import Secret, Token
from promptgrove.db.tables.annotations import Annotation
from promptgrove.server.access.schemas import OWNER, SignInLink
from promptgrove.server.access.service import in_date, new_link
from promptgrove.workspace.folder import Workspace

UNNAMED = ("owner", "Me")  # the second is what a page without sign-in labels under


def owner_link(workspace: Workspace, *, replacing: bool = True) -> SignInLink:
    with workspace.db.write() as session:
        return new_link(session, _owner(session).id, replacing=replacing)


def first_link(workspace: Workspace) -> SignInLink | None:
    """A link for the owner, only if no admin has a way in: others may read a server's log."""
    ways_in = select(Secret).join(Token).where(col(Token.role).in_(("admin", OWNER)), in_date())
    with workspace.db.read() as session:
        has_one = session.exec(ways_in.where(Secret.kind != "link")).first()
    return None if has_one else owner_link(workspace)


def rename_owner(workspace: Workspace, name: str) -> None:
    """Labels that were given before a name was chosen go with it."""
    with workspace.db.write() as session:
        owner = _owner(session)
        if name != owner.name and session.exec(select(Token).where(Token.name == name)).first():
            raise ConflictError(f'"{name}" is the name of another token. Choose a different one.')
        if owner.name in UNNAMED and not _has_labelled(session, name):
            for table in all_tables().sorted_tables:
                if "author" in table.c:
                    moving = update(table).where(table.c.author == owner.name).values(author=name)
                    session.connection().execute(moving)
        owner.name = name


def _owner(session: Session) -> Token:
    tokens = {token.name: token for token in session.exec(select(Token))}
    if owner := next((token for token in tokens.values() if token.role == OWNER), None):
        return owner
    name, before_sign_in = UNNAMED
    if name not in tokens and _has_labelled(session, before_sign_in):
        name = before_sign_in
    while name in tokens and tokens[name].role != "admin":
        name += "+"
    owner = tokens.get(name) or Token(name=name, role=OWNER)
    owner.role = OWNER
    session.add(owner)
    session.flush()
    return owner


def _has_labelled(session: Session, name: str) -> bool:
    label = select(Annotation.id).where(Annotation.author == name).limit(1)
    return session.exec(label).first() is not None
