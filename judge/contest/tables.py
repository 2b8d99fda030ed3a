"""The database's tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, MetaData, Table, Text

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
accounts = Table(
    "accounts",
    metadata,
    Column("username", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("listed_hash", Text),
    Column("disqualified", Boolean, nullable=False),
    Column("practice_only", Boolean, nullable=False, server_default="0"),
)
sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("username", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
)
submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("team", Text, ForeignKey("accounts.username"), nullable=False),
    Column("problem", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("elapsed", Float, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("source", Text, nullable=False),
    Column("companions", JSON, nullable=False, server_default="[]"),
    Column("entry_point", Text),
)
rulings = Table(
    "rulings",
    metadata,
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
explanations = Table(
    "explanations",
    metadata,
    Column("ruling", Integer, ForeignKey("rulings.id"), primary_key=True),
    Column("judgement", Text, nullable=False),
)
clarifications = Table(
    "clarifications",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sender", Text),
    Column("recipients", JSON, nullable=False, server_default="[]"),
    Column("reply_to", Integer),
    Column("problem", Text),
    Column("text", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("elapsed", Float, nullable=False),
)
receipts = Table(
    "receipts",
    metadata,
    Column("form", Text, primary_key=True),
    Column("location", Text, nullable=False),
)
