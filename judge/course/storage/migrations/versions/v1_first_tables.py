"""The first tables. Their definitions are frozen here, as SQL."""

from pathlib import Path

from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    for statement in Path(__file__).with_suffix(".sql").read_text("utf-8").split(";")[:-1]:
        op.execute(statement)
