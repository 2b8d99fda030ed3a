"""Reading and writing what every service keeps."""

import json
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec.structs import asdict
from sqlalchemy import select

from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.service.records import A, Account, JudgementRecord, S
from judge.service.storage.database import Database
from judge.service.storage.tables import Tables


class ServiceStore(Database, Generic[A, S]):
    """A server's subclass names its tables, records and migrations."""

    tables: Tables
    account_type: type[A]
    submission_type: type[S]

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self._opening():
            if self.setting("seed", int) is None:
                self.save_settings(seed=secrets.randbits(63))
            self.seed: int = self.setting("seed", int)
            """Secret, so that its generated cases are its own."""

    def setting(self, key: str, kind: type) -> Any:
        """None if it was never saved."""
        written = self._one(self.tables.settings, "value", key)
        return msgspec.json.decode(written, type=kind) if written else None

    def save_settings(self, **values: object) -> None:
        self._put(self.tables.settings, setting_rows(values))

    def accounts(self) -> list[A]:
        return self._every(self.tables.accounts, self.account_type)

    def submissions(self) -> list[S]:
        return self._every(self.tables.submissions, self.submission_type)

    def judgement_summaries(self) -> list[JudgementRecord]:
        return self._every(self.tables.judgements, JudgementRecord)

    def save_accounts(self, accounts: Iterable[A]) -> None:
        self._put(self.tables.accounts, [asdict(account) for account in accounts])

    def remove_account(self, username: str) -> None:
        self._remove(self.tables.accounts, username)

    def sessions(self) -> dict[str, tuple[str, str]]:
        with self._reading() as link:
            return {row[0]: (row[1], row[2]) for row in link.execute(select(self.tables.sessions))}

    def add_session(self, token_hash: str, account: Account) -> None:
        whose = {"username": account.username, "password_hash": account.password_hash}
        self._add(self.tables.sessions, [{"token_hash": token_hash, **whose}])

    def remove_session(self, token_hash: str) -> None:
        self._remove(self.tables.sessions, token_hash)

    def add_submissions(self, sent: Iterable[tuple[S, Source]]) -> None:
        self._add(self.tables.submissions, submission_rows(sent))

    def source(self, submission: int) -> Source:
        table = self.tables.submissions
        with self._reading() as link:
            row = link.execute(select(table).where(table.c.id == submission)).one()
        return Source(row.file_name, row.source, row.language, tuple(map(tuple, row.companions)))

    def add_judgements(self, judged: Iterable[tuple[JudgementRecord, Judgement]]) -> None:
        self._add(self.tables.judgements, judgement_rows(judged))

    def judgement(self, number: int) -> Judgement:
        return _load(self._one(self.tables.judgements, "judgement", number))

    def add_explanation(self, number: int, judgement: Judgement) -> None:
        self._put(self.tables.explanations, [{"ruling": number, "judgement": _dump(judgement)}])

    def explanation(self, number: int) -> Judgement | None:
        found = self._one(self.tables.explanations, "judgement", number)
        return _load(found) if found else None

    def add_receipts(self, forms: Iterable[str], location: str) -> None:
        self._put(self.tables.receipts, [{"form": form, "location": location} for form in forms])

    def receipt(self, form: str) -> str | None:
        """Where a form that has acted led."""
        location: str | None = self._one(self.tables.receipts, "location", form)
        return location


def setting_rows(values: Mapping[str, object]) -> list[dict[str, Any]]:
    return [{"key": k, "value": msgspec.json.encode(v).decode()} for k, v in values.items()]


def submission_rows(sent: Iterable[tuple[S, Source]]) -> list[dict[str, Any]]:
    return [asdict(each) | {"source": s.content, "companions": s.companions} for each, s in sent]


def judgement_rows(judged: Iterable[tuple[JudgementRecord, Judgement]]) -> list[dict[str, Any]]:
    return [asdict(record) | {"judgement": _dump(whole)} for record, whole in judged]


# A wrong answer may hold NaN or half a surrogate pair, which msgspec's JSON would not keep.
def _dump(judgement: Judgement) -> str:
    return json.dumps(msgspec.to_builtins(judgement), separators=(",", ":"))


def _load(written: str) -> Judgement:
    return msgspec.convert(json.loads(written), Judgement)
