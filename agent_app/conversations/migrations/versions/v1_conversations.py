"""Conversations and their turns."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "1"
down_revision = None


def upgrade() -> None:
    # A binary collation keeps "Trip" apart from "trip", and one emoji from another.
    options = {"mysql_engine": "InnoDB", "mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}
    # MySQL cannot roll back a table, so a crash may have left the first one behind.
    op.create_table(
        "conversations",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("name", sa.String(120), nullable=False),
        sa.Column("title", sa.String(120)),
        sa.Column("updated", sa.Double, nullable=False),
        sa.UniqueConstraint("owner", "name", name="one_name_an_owner"),
        if_not_exists=True,
        **options,
    )
    op.create_table(
        "turns",
        sa.Column("conversation", sa.String(32), sa.ForeignKey("conversations.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("record", sa.Text().with_variant(mysql.LONGTEXT(), "mysql"), nullable=False),
        if_not_exists=True,
        **options,
    )
