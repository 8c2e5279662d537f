"""Alembic runs this, on the connection that the store hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="agent_app_version")
with context.begin_transaction():
    context.run_migrations()
