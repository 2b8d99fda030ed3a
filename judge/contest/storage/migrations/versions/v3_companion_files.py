"""A submission may have several files."""

from alembic import op
from sqlalchemy import JSON, Column, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("submissions", Column("companions", JSON, nullable=False, server_default="[]"))
    op.add_column("submissions", Column("entry_point", Text))
