"""Reading and writing what a course keeps besides a service's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import func, select

from judge.classroom.marking.judging import Result, result_of
from judge.course.records import (
    CourseAccount,
    CourseSubmission,
    LogEntry,
    MarkSheet,
    Receipt,
    RegradeRequest,
    RubricItem,
)
from judge.course.storage import tables as schema
from judge.model.judgement import Judgement
from judge.model.source import Source
from judge.service.records import JudgementRecord
from judge.service.storage.store import ServiceStore, judgement_rows, setting_rows, submission_rows

FILE_NAME = "course.db"
_RESULT = msgspec.json.Decoder(Result)


class CourseStore(ServiceStore[CourseAccount, CourseSubmission]):
    migrations, revision = Path(__file__).with_name("migrations"), "1"
    tables, account_type, submission_type = schema.TABLES, CourseAccount, CourseSubmission
    operator = "your teacher"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)
        self._results: dict[int, bytes] = {}
        self._due: Sequence[LogEntry] = ()

    def receipts(self) -> list[Receipt]:
        return self._every(schema.HAND_INS, Receipt)

    def items(self) -> list[RubricItem]:
        return self._every(schema.ITEMS, RubricItem)

    def sheets(self) -> list[MarkSheet]:
        return self._every(schema.SHEETS, MarkSheet)

    def regrades(self) -> list[RegradeRequest]:
        return self._every(schema.REGRADES, RegradeRequest)

    def add_hand_ins(
        self,
        sent: Sequence[tuple[Receipt, Mapping[str, bytes]]],
        submissions: Iterable[tuple[CourseSubmission, Source]],
        log: Iterable[LogEntry] = (),
    ) -> None:
        files = [
            {"hand_in": receipt.id, "name": name, "content": content}
            for receipt, own in sent
            for name, content in own.items()
        ]
        self._write(
            [
                (schema.HAND_INS, _rows(receipt for receipt, _ in sent)),
                (schema.FILES, files),
                (self.tables.submissions, submission_rows(submissions)),
                (schema.LOG, _rows(log)),
            ]
        )

    def files(self, receipt: int) -> dict[str, bytes]:
        """As they were sent."""
        with self._reading() as link:
            rows = link.execute(select(schema.FILES).where(schema.FILES.c.hand_in == receipt))
            return {row.name: row.content for row in rows}

    def judgement_summaries(self) -> list[JudgementRecord]:
        with self._reading() as link:
            self._results = {row[0]: row[1] for row in link.execute(select(schema.RESULTS))}
        return super().judgement_summaries()

    def result(self, judgement: int) -> Result:
        """What marking needs of it. Its key is the judgement's id."""
        return _RESULT.decode(self._results[judgement])

    def add_judgements(self, judged: Iterable[tuple[JudgementRecord, Judgement]]) -> None:
        judged = list(judged)
        results = {r.id: msgspec.json.encode(result_of(str(r.id), whole)) for r, whole in judged}
        self._write(
            [
                (self.tables.judgements, judgement_rows(judged)),
                (schema.RESULTS, [{"ruling": id, "result": own} for id, own in results.items()]),
                (schema.LOG, _rows(self._due)),
            ]
        )
        self._results |= results

    @contextmanager
    def logging(self, entries: Sequence[LogEntry]) -> Iterator[None]:
        """They are written with the judgements that are added within this, or not at all."""
        self._due = entries
        try:
            yield
        finally:
            self._due = ()

    def save(
        self,
        log: Iterable[LogEntry] = (),
        *,
        sheets: Iterable[MarkSheet] = (),
        items: Iterable[RubricItem] = (),
        regrades: Iterable[RegradeRequest] = (),
        settings: Mapping[str, object] | None = None,
    ) -> None:
        self._write(
            adding=[(schema.LOG, _rows(log))],
            putting=[
                (schema.ITEMS, _rows(items)),
                (schema.SHEETS, _rows(sheets)),
                (schema.REGRADES, _rows(regrades)),
                (self.tables.settings, setting_rows(settings or {})),
            ],
        )

    def log(self, assignment: str, student: str | None, rows: slice) -> list[LogEntry]:
        """The latest first."""
        columns = [schema.LOG.c[name] for name in LogEntry.__struct_fields__]
        query = select(*columns).filter_by(assignment=assignment).order_by(schema.LOG.c.id.desc())
        query = query if student is None else query.filter_by(student=student)
        with self._reading() as link:
            return [LogEntry(*row) for row in link.execute(query.slice(rows.start, rows.stop))]

    def log_length(self, assignment: str) -> int:
        with self._reading() as link:
            query = select(func.count()).where(schema.LOG.c.assignment == assignment)
            return link.scalar(query) or 0

    def roster(self) -> tuple[str, bytes] | None:
        """The latest one's name and content."""
        with self._reading() as link:
            row = link.execute(select(schema.ROSTERS).order_by(schema.ROSTERS.c.id.desc())).first()
        return (row.name, row.content) if row else None

    def save_roster(self, name: str, content: bytes, accounts: Iterable[CourseAccount]) -> None:
        self._write(
            adding=[(schema.ROSTERS, [{"name": name, "content": content}])],
            putting=[(self.tables.accounts, _rows(accounts))],
        )


def _rows(records: Iterable[Struct]) -> list[dict[str, Any]]:
    return [msgspec.to_builtins(record) for record in records]
