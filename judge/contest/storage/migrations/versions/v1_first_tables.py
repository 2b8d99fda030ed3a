"""The first tables."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "accounts",
        Column("username", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("password_hash", Text, nullable=False),
        Column("listed_hash", Text),
        Column("disqualified", Boolean, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("token_hash", Text, primary_key=True),
        Column("username", Text, nullable=False),
        Column("password_hash", Text, nullable=False),
    )
    op.create_table(
        "submissions",
        Column("id", Integer, primary_key=True),
        Column("team", Text, ForeignKey("accounts.username"), nullable=False),
        Column("problem", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("file_name", Text, nullable=False),
        Column("time", Float, nullable=False),
        Column("elapsed", Float, nullable=False),
        Column("practice", Boolean, nullable=False),
        Column("source", Text, nullable=False),
    )
    op.create_table(
        "rulings",
        Column("id", Integer, primary_key=True),
        Column("submission", Integer, ForeignKey("submissions.id"), nullable=False),
        Column("verdict", Text, nullable=False),
        Column("score", Float, nullable=False),
        Column("groups", JSON, nullable=False),
        Column("slowest_ms", Float, nullable=False),
        Column("fingerprint", Text, nullable=False),
        Column("started", Float, nullable=False),
        Column("ended", Float, nullable=False),
        Column("judgement", Text, nullable=False),
    )
    op.create_table(
        "explanations",
        Column("ruling", Integer, ForeignKey("rulings.id"), primary_key=True),
        Column("judgement", Text, nullable=False),
    )
    op.create_table(
        "clarifications",
        Column("id", Integer, primary_key=True),
        Column("sender", Text),
        Column("recipient", Text),
        Column("reply_to", Integer),
        Column("problem", Text),
        Column("text", Text, nullable=False),
        Column("time", Float, nullable=False),
        Column("elapsed", Float, nullable=False),
    )
