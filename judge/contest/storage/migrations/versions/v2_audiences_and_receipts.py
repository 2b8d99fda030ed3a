"""Several recipients, practice-only teams, receipts for forms, and how far the clock has come."""

import json
import time

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Text, text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("accounts", Column("practice_only", Boolean, nullable=False, server_default="0"))
    op.create_table(
        "receipts",
        Column("form", Text, primary_key=True),
        Column("location", Text, nullable=False),
    )
    _list_recipients()
    _note_clock()


def _list_recipients() -> None:
    link = op.get_bind()
    op.add_column("clarifications", Column("recipients", JSON, nullable=False, server_default="[]"))
    private = text("SELECT id, recipient FROM clarifications WHERE recipient IS NOT NULL")
    for number, team in link.execute(private).all():
        change = text("UPDATE clarifications SET recipients = :teams WHERE id = :id")
        link.execute(change, {"teams": json.dumps([team]), "id": number})
    with op.batch_alter_table("clarifications") as table:
        table.drop_column("recipient")


def _note_clock() -> None:
    """A stored start overrode contest.yaml, and if it has come, it may have been seen."""
    link = op.get_bind()
    if stored := link.scalar(text("SELECT value FROM settings WHERE key = 'clock'")):
        clock = json.loads(stored)
        clock["start_is_chosen"] = clock["start"] is not None
        clock["followed_flags"] = None if clock["start_is_chosen"] else []
        moves = [clock["thawed"], *(moment for pause in clock["pauses"] for moment in pause)]
        reached = max(time.time(), 0, *filter(None, moves))
        put = text("INSERT OR REPLACE INTO settings VALUES (:key, :value)")
        link.execute(put, {"key": "clock", "value": json.dumps(clock)})
        link.execute(put, {"key": "reached", "value": str(reached)})
