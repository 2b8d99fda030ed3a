import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from judge.contest.storage.store import ContestStore
from judge.course.storage.store import CourseStore


@pytest.mark.parametrize(
    ("store", "file"), [(ContestStore, "contest.db"), (CourseStore, "course.db")]
)
def test_the_migrations_build_the_tables_of_today(tmp_path, store, file):
    store(tmp_path).close()
    engine = create_engine(f"sqlite:///{tmp_path}/{file}")
    with engine.connect() as link:
        assert compare_metadata(MigrationContext.configure(link), store.tables.metadata) == []
        assert link.scalar(text("SELECT version_num FROM alembic_version")) == store.revision
    engine.dispose()
