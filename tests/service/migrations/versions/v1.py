"""The common tables alone."""

from alembic import op

from judge.service.storage.tables import Tables

revision = "1"
down_revision = None


def upgrade():
    Tables().metadata.create_all(op.get_bind())
