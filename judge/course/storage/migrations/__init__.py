"""Alembic's scripts. The store runs them when it opens a database."""
