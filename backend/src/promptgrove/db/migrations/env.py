"""Alembic runs this with the connection that `promptgrove.db.migrate` gives it."""

from alembic import context

from promptgrove.db.tables.base import Record

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Record.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
