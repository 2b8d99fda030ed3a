"""Opening, migrating and copying the file. When a write returns it is on the disk; when it raises,
nothing changed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, select, text
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DatabaseError, OperationalError

from judge.model.errors import InputError
from judge.service.refusals import NotSaved

T = TypeVar("T", bound=Struct)
Rows = Sequence[dict[str, Any]]


class Database:
    migrations: Path
    """Alembic's scripts."""
    revision: str
    """The latest of them, so that Alembic is imported only when there is one to run."""
    operator: str
    """Who is to be told of a full disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._snapshot: Connection | None = None
        if not self.path.exists():
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._engine = create_engine(URL.create("sqlite", database=str(self.path)))
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda link: link.exec_driver_sql("BEGIN"))
        with self._opening():
            self._migrate()

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            self.close()
            raise InputError(
                f"{self.path}: cannot be opened ({error.orig}); restore it from a backup"
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        with self._engine.connect() as link:
            known = inspect(link).has_table("alembic_version")
            if (
                known
                and link.scalar(text("SELECT version_num FROM alembic_version")) == self.revision
            ):
                return
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        scripts = str(self.migrations)
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        with self._writing() as config.attributes["connection"]:
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise InputError(f"{self.path}: a newer judge wrote this; upgrade") from None

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """All that is read within this is as of one instant, though another process writes."""
        if self._snapshot is not None:
            yield self._snapshot
            return
        with self._engine.connect() as link:
            self._snapshot = link
            try:
                yield link
            finally:
                self._snapshot = None

    def _reading(self) -> AbstractContextManager[Connection]:
        return self._engine.connect() if self._snapshot is None else nullcontext(self._snapshot)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as link:
                yield link
        except OperationalError as error:
            raise NotSaved(
                f"this was not saved, as the server's disk is full or failing ({error.orig}); "
                f"tell {self.operator}, and send it again"
            ) from None

    def _write(
        self,
        adding: Iterable[tuple[Table, Rows]] = (),
        putting: Iterable[tuple[Table, Rows]] = (),
    ) -> None:
        """All in one transaction. A row that is put replaces any that has its key."""
        steps = [(table.insert(), rows) for table, rows in adding if rows]
        for table, rows in (each for each in putting if each[1]):
            new = insert(table)
            upsert = new.on_conflict_do_update(list(table.primary_key), set_=dict(new.excluded))
            steps.append((upsert, rows))
        if steps:
            with self._writing() as link:
                for statement, rows in steps:
                    link.execute(statement, rows)

    def _add(self, table: Table, rows: Rows) -> None:
        self._write(adding=[(table, rows)])

    def _put(self, table: Table, rows: Rows) -> None:
        self._write(putting=[(table, rows)])

    def _one(self, table: Table, column: str, key: object) -> Any:
        with self._reading() as link:
            return link.scalar(select(table.c[column]).where(table.primary_key.c[0] == key))

    def _every(self, table: Table, kind: type[T]) -> list[T]:
        fields = kind.__struct_fields__
        query = select(*(table.c[name] for name in fields)).order_by(text("rowid"))
        with self._reading() as link:
            rows = link.execute(query).all()
        return [msgspec.convert(dict(zip(fields, row, strict=True)), kind) for row in rows]

    def _remove(self, table: Table, key: object) -> None:
        with self._writing() as link:
            link.execute(table.delete().where(table.primary_key.c[0] == key))

    def backup(self, path: Path) -> None:
        """A consistent copy, also while another process writes. It appears whole or not at all."""
        draft = path.with_name(f".{path.name}.draft")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        link = self._engine.raw_connection()
        try:
            link.cursor().execute("VACUUM INTO ?", (str(draft),))
        finally:
            link.close()
        draft.replace(path)


def _configure(connection: Any, _: object) -> None:
    # Left to itself, the driver begins no transaction for a read or a change of schema.
    connection.isolation_level = None
    # WAL lets an export read while the server writes. FULL syncs the log at every commit.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
