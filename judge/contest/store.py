"""The one SQLite file. When a write returns it is on the disk; when it raises, nothing changed."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, select, text
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DatabaseError, OperationalError

from judge.contest import tables
from judge.contest.clock import Clock
from judge.contest.records import Account, Clarification, Lineup, Ruling, Submission
from judge.contest.refusals import NotSaved
from judge.contest.scoring import Rules
from judge.model.errors import InputError
from judge.model.judgement import Judgement
from judge.model.source import Source

FILE_NAME = "contest.db"
REVISION = "3"
T = TypeVar("T", bound=Struct)


class Snapshot(Struct, frozen=True):
    """All but the sources and whole judgements, as of one instant."""

    clock: Clock | None
    reached: float
    rules: Rules | None
    """Those by which it was last served."""
    lineup: Lineup | None
    accounts: list[Account]
    submissions: list[Submission]
    rulings: list[Ruling]
    clarifications: list[Clarification]


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        if not self.path.exists():
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._engine = create_engine(URL.create("sqlite", database=str(self.path)))
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda link: link.exec_driver_sql("BEGIN"))
        try:
            self._migrate()
            self.seed = int(self._setting("seed") or self._new_seed())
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
            if known and link.scalar(text("SELECT version_num FROM alembic_version")) == REVISION:
                return
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        scripts = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        with self._writing() as config.attributes["connection"]:
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise InputError(f"{self.path}: a newer judge wrote this; upgrade") from None

    def _new_seed(self) -> int:
        seed = secrets.randbits(63)
        self._save_settings(seed=seed)
        return seed

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as link:
                yield link
        except OperationalError as error:
            raise NotSaved(
                f"this was not saved, as the server's disk is full or failing ({error.orig}); "
                "tell the organiser, and send it again"
            ) from None

    def _add(self, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            with self._writing() as link:
                link.execute(table.insert(), rows)

    def _put(self, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        adding = insert(table)
        upsert = adding.on_conflict_do_update(list(table.primary_key), set_=dict(adding.excluded))
        if rows:
            with self._writing() as link:
                link.execute(upsert, rows)

    def _one(self, table: Table, column: str, key: object) -> Any:
        with self._engine.connect() as link:
            return link.scalar(select(table.c[column]).where(table.primary_key.c[0] == key))

    def _setting(self, key: str) -> str | None:
        value: str | None = self._one(tables.settings, "value", key)
        return value

    def snapshot(self) -> Snapshot:
        with self._engine.connect() as link:

            def every(table: Table, kind: type[T]) -> list[T]:
                fields = kind.__struct_fields__
                query = select(*(table.c[name] for name in fields)).order_by(text("rowid"))
                rows = link.execute(query).all()
                return [msgspec.convert(dict(zip(fields, r, strict=True)), kind) for r in rows]

            settings = {row.key: row.value for row in link.execute(select(tables.settings))}
            return Snapshot(
                msgspec.json.decode(settings.get("clock", "null"), type=Clock | None),
                float(settings.get("reached", 0)),
                msgspec.json.decode(settings.get("rules", "null"), type=Rules | None),
                msgspec.json.decode(settings.get("lineup", "null"), type=Lineup | None),
                every(tables.accounts, Account),
                every(tables.submissions, Submission),
                every(tables.rulings, Ruling),
                every(tables.clarifications, Clarification),
            )

    def backup(self, path: Path) -> None:
        """A consistent copy, also while another process writes. `path` must not exist."""
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        link = self._engine.raw_connection()
        try:
            link.cursor().execute("VACUUM INTO ?", (str(path),))
        finally:
            link.close()

    def _save_settings(self, **values: object) -> None:
        written = {key: msgspec.json.encode(value).decode() for key, value in values.items()}
        self._put(tables.settings, [{"key": key, "value": value} for key, value in written.items()])

    def save_clock(self, clock: Clock, reached: float) -> None:
        self._save_settings(clock=clock, reached=reached)

    def save_rules(self, rules: Rules, lineup: Lineup) -> None:
        self._save_settings(rules=rules, lineup=lineup)

    def save_accounts(self, accounts: Iterable[Account]) -> None:
        self._put(tables.accounts, [asdict(account) for account in accounts])

    def remove_account(self, username: str) -> None:
        with self._writing() as link:
            link.execute(tables.accounts.delete().where(tables.accounts.c.username == username))

    def sessions(self) -> dict[str, tuple[str, str]]:
        with self._engine.connect() as link:
            return {row[0]: (row[1], row[2]) for row in link.execute(select(tables.sessions))}

    def add_session(self, token_hash: str, account: Account) -> None:
        whose = {"username": account.username, "password_hash": account.password_hash}
        self._add(tables.sessions, [{"token_hash": token_hash, **whose}])

    def remove_session(self, token_hash: str) -> None:
        with self._writing() as link:
            link.execute(tables.sessions.delete().where(tables.sessions.c.token_hash == token_hash))

    def add_submissions(self, sent: Iterable[tuple[Submission, Source]]) -> None:
        rows = [
            asdict(each) | {"source": s.content, "companions": s.companions} for each, s in sent
        ]
        self._add(tables.submissions, rows)

    def source(self, submission: int) -> Source:
        table = tables.submissions
        with self._engine.connect() as link:
            row = link.execute(select(table).where(table.c.id == submission)).one()
        return Source(row.file_name, row.source, row.language, tuple(map(tuple, row.companions)))

    def add_rulings(self, ruled: Iterable[tuple[Ruling, Judgement]]) -> None:
        self._add(tables.rulings, [asdict(r) | {"judgement": _dump(whole)} for r, whole in ruled])

    def judgement(self, ruling: int) -> Judgement:
        return _load(self._one(tables.rulings, "judgement", ruling))

    def add_explanation(self, ruling: int, judgement: Judgement) -> None:
        self._put(tables.explanations, [{"ruling": ruling, "judgement": _dump(judgement)}])

    def explanation(self, ruling: int) -> Judgement | None:
        found = self._one(tables.explanations, "judgement", ruling)
        return _load(found) if found else None

    def add_clarification(self, clarification: Clarification) -> None:
        self._add(tables.clarifications, [asdict(clarification)])

    def add_receipts(self, forms: Iterable[str], location: str) -> None:
        self._put(tables.receipts, [{"form": form, "location": location} for form in forms])

    def receipt(self, form: str) -> str | None:
        """Where a form that has acted led."""
        location: str | None = self._one(tables.receipts, "location", form)
        return location


def _configure(connection: Any, _: object) -> None:
    # Left to itself, the driver begins no transaction for a read or a change of schema.
    connection.isolation_level = None
    # WAL lets an export read while the server writes. FULL syncs the log at every commit.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


# A wrong answer may hold NaN or half a surrogate pair, which msgspec's JSON would not keep.
def _dump(judgement: Judgement) -> str:
    return json.dumps(msgspec.to_builtins(judgement), separators=(",", ":"))


def _load(written: str) -> Judgement:
    return msgspec.convert(json.loads(written), Judgement)
