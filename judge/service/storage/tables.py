"""The tables that every service has. A change here needs a migration in each server."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, MetaData, Table, Text


class Tables:
    """`team` and `ruling` are the stored names for a submission's owner and for a judgement."""

    def __init__(
        self,
        account_columns: Sequence[Column[Any]] = (),
        submission_columns: Sequence[Column[Any]] = (),
    ) -> None:
        self.metadata = metadata = MetaData()
        self.settings = Table(
            "settings",
            metadata,
            Column("key", Text, primary_key=True),
            Column("value", Text, nullable=False),
        )
        self.accounts = Table(
            "accounts",
            metadata,
            Column("username", Text, primary_key=True),
            Column("name", Text, nullable=False),
            Column("role", Text, nullable=False),
            Column("password_hash", Text, nullable=False),
            Column("listed_hash", Text),
            *account_columns,
        )
        self.sessions = Table(
            "sessions",
            metadata,
            Column("token_hash", Text, primary_key=True),
            Column("username", Text, nullable=False),
            Column("password_hash", Text, nullable=False),
        )
        self.submissions = Table(
            "submissions",
            metadata,
            Column("id", Integer, primary_key=True),
            Column("team", Text, ForeignKey("accounts.username"), key="owner", nullable=False),
            Column("problem", Text, nullable=False),
            Column("language", Text, nullable=False),
            Column("file_name", Text, nullable=False),
            Column("time", Float, nullable=False),
            *submission_columns,
            Column("source", Text, nullable=False),
            Column("companions", JSON, nullable=False, server_default="[]"),
            Column("entry_point", Text),
        )
        self.judgements = Table(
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
        self.explanations = Table(
            "explanations",
            metadata,
            Column("ruling", Integer, ForeignKey("rulings.id"), primary_key=True),
            Column("judgement", Text, nullable=False),
        )
        self.receipts = Table(
            "receipts",
            metadata,
            Column("form", Text, primary_key=True),
            Column("location", Text, nullable=False),
        )
