"""A course's tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from judge.service.storage.tables import Tables

TABLES = Tables(
    account_columns=[
        Column("student_id", Text, nullable=False),
        Column("numbers", JSON, nullable=False),
        Column("logins", JSON, nullable=False),
        Column("rostered", Boolean, nullable=False),
        Column("dropped", Boolean, nullable=False),
    ],
    submission_columns=[
        Column("receipt", Integer, ForeignKey("hand_ins.id"), nullable=False),
        Column("digest", Text, nullable=False),
    ],
)
HAND_INS = Table(
    "hand_ins",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("owner", Text, ForeignKey("accounts.username"), nullable=False),
    Column("assignment", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("submitted", Float),
    Column("digest", Text, nullable=False),
    Column("names", JSON, nullable=False),
    Column("size", Integer, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("loaded_by", Text, nullable=False),
    Column("flagged_late", Boolean, nullable=False),
    Column("team", Text, nullable=False),
    Column("doubts", JSON, nullable=False),
)
FILES = Table(
    "files",
    TABLES.metadata,
    Column("hand_in", Integer, ForeignKey("hand_ins.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
RESULTS = Table(
    "results",
    TABLES.metadata,
    Column("ruling", Integer, ForeignKey("rulings.id"), primary_key=True),
    Column("result", LargeBinary, nullable=False),
)
ROSTERS = Table(
    "rosters",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)
ITEMS = Table(
    "items",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("points", Float, nullable=False),
    Column("criterion", Text, nullable=False),
    Column("deleted", Boolean, nullable=False),
)
SHEETS = Table(
    "sheets",
    TABLES.metadata,
    Column("assignment", Text, primary_key=True),
    Column("student", Text, ForeignKey("accounts.username"), primary_key=True),
    Column("points", JSON, nullable=False),
    Column("comment", Text, nullable=False),
    Column("work", Text, nullable=False),
    Column("annotations", JSON, nullable=False),
    Column("extension", Text, nullable=False),
    Column("mark", Float),
    Column("reason", Text, nullable=False),
)
REGRADES = Table(
    "regrades",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment", Text, nullable=False),
    Column("student", Text, ForeignKey("accounts.username"), nullable=False),
    Column("text", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("answer", Text, nullable=False),
    Column("answered_by", Text, nullable=False),
)
LOG = Table(
    "log",
    TABLES.metadata,
    Column("id", Integer, primary_key=True),
    Column("time", Float, nullable=False),
    Column("assignment", Text, nullable=False),
    Column("student", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("what", Text, nullable=False),
    Column("before", Float),
    Column("after", Float),
    Index("log_by_student", "assignment", "student"),
)
