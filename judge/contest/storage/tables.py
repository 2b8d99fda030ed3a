"""A contest's tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, Table, Text

from judge.service.storage.tables import Tables

TABLES = Tables(
    account_columns=[
        Column("disqualified", Boolean, nullable=False),
        Column("practice_only", Boolean, nullable=False, server_default="0"),
    ],
    submission_columns=[
        Column("elapsed", Float, nullable=False),
        Column("practice", Boolean, nullable=False),
    ],
)
CLARIFICATIONS = Table(
    "clarifications",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("sender", Text),
    Column("recipients", JSON, nullable=False, server_default="[]"),
    Column("reply_to", Integer),
    Column("problem", Text),
    Column("text", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("elapsed", Float, nullable=False),
)
