"""Alembic runs this with the connection that `promptgrove.db.migrate` gives it."""

from alembic import context

from promptgrove.db.tables import all_tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
