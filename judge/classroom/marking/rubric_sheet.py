"""The sheets in which a teacher fills in the rubric.

A sheet is never written twice, as it may be open in a spreadsheet or hold hours of work. Students
and items that no sheet has yet get a further one, and all are read together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unicodedata import normalize

from judge.classroom.assignment.rubric import COMMENT, ID, STUDENT, Criterion
from judge.classroom.intake.names import squashed
from judge.classroom.intake.students import Student
from judge.files import atomic
from judge.files.table import Cell, Row, Table, csv_bytes, heading_key, plain, read_table
from judge.model.errors import InputError, did_you_mean

SHEET = "rubric.csv"
_SHEET_NAME = re.compile(r"(?i)rubric(-\d+)?\.(csv|tsv|xlsx|xls|ods|numbers)")
_HEADING = re.compile(r"(?is)(.*?)\s*\(out of (\d+(?:[.,]\d+)?)\)")
_POINTS = re.compile(r"\+?(\d{1,9}([.,]\d*)?|[.,]\d+)([Ee][-+]\d\d)?")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[?!]|Err:\d+")
_GROUP = "group "
_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class Award:
    criterion: Criterion
    points: float | None
    """None until it is marked."""
    comment: str = ""


@dataclass
class _Entry:
    """What the sheets say of one student or group."""

    points: dict[Criterion, tuple[float, str]] = field(default_factory=dict)
    """With the place that gives them."""
    comments: defaultdict[Criterion | None, dict[str, None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    has_cell: set[Criterion] = field(default_factory=set)


class RubricSheets:
    def __init__(self, out: Path, rubric: Sequence[Criterion], students: Sequence[Student]) -> None:
        """Raises InputError, naming each cell that is not a mark."""
        self.warnings: list[str] = []
        self.paths: list[Path] = []
        self._out, self._rubric, self._students = out, rubric, students
        self._entries: defaultdict[str, _Entry] = defaultdict(_Entry)
        self._faults: list[str] = []
        self._who = _Directory(students)
        for path in sorted(out.glob("[Rr]ubric*")):
            if _SHEET_NAME.fullmatch(path.name):
                self.paths.append(path)
            elif rubric:
                self.warnings.append(f"{path} is not read; to have it count, name it rubric-9.csv")
        if self.paths and not rubric:
            self.warnings.append(f"{self.paths[0]} does not count, as the assignment has no rubric")
        for path in self.paths if rubric else ():
            self._read(_table(path))
        if faults := self._faults:
            more = [f"and {len(faults) - _FAULTS_SHOWN} more"] * (len(faults) > _FAULTS_SHOWN)
            raise InputError("\n".join(faults[:_FAULTS_SHOWN] + more))

    def awards(self, student: Student) -> tuple[Award, ...]:
        """A member's own cell counts before their group's."""
        entries, awards = self._entries_of(student), []
        for criterion in self._rubric:
            given = [entry.points[criterion][0] for entry in entries if criterion in entry.points]
            awards.append(
                Award(criterion, given[-1] if given else None, self.comment(student, criterion))
            )
        return tuple(awards)

    def comment(self, student: Student, on: Criterion | None = None) -> str:
        return "\n".join(text for entry in self._entries_of(student) for text in entry.comments[on])

    def write_missing(self) -> Path | None:
        """A new sheet, if any hand-in lacks a cell for some item."""
        lacking: dict[str, set[Criterion]] = {}
        names = defaultdict(list)
        for student in (each for each in self._students if each.hand_in):
            cells = (entry.has_cell for entry in self._entries_of(student))
            key = _GROUP + student.team if student.team else student.id
            names[key].append(student.name)
            if absent := set(self._rubric).difference(*cells):
                lacking.setdefault(key, set()).update(absent)
        if not lacking:
            return None
        columns = [each for each in self._rubric if any(each in its for its in lacking.values())]
        headings = (f"{each.name} (out of {each.points:g})" for each in columns)
        rows: list[list[Cell]] = [[STUDENT, ID, *headings, COMMENT]]
        rows += [[", ".join(names[key]), key, *[None] * len(columns), None] for key in lacking]
        stems = ("rubric" if number == 1 else f"rubric-{number}" for number in count(1))
        taken = {path.stem.lower() for path in self._out.glob("[Rr]ubric*")}
        path = self._out / f"{next(stem for stem in stems if stem not in taken)}.csv"
        atomic.write(path, csv_bytes(rows))
        self.paths.append(path)
        return path

    def _entries_of(self, student: Student) -> list[_Entry]:
        keys = [_group_key(student.team)] * bool(student.team) + [student.id]
        return [self._entries[key] for key in keys if key in self._entries]

    def _read(self, table: Table) -> None:
        points, comments = self._columns(table)
        names, ids = table.column(STUDENT, "name"), table.column(ID)
        written = [
            ["" if index is None else plain(row.cells[index]) for index in (names, ids)]
            for row in table.rows
        ]
        namesakes = Counter(squashed(name) for name, _ in written)
        for row, (name, id) in zip(table.rows, written, strict=True):
            place = f"{table.name}:{row.line}"
            is_filled = any(plain(row.cells[index]) for index in (*points, *comments))
            try:
                key = self._who.find(name, id, by_name=namesakes[squashed(name)] == 1 or not id)
            except InputError as error:
                self._faults += [f"{place}: {error}"] * is_filled
                continue
            if key:
                self._read_row(self._entries[key], row, place, points, comments)
            elif is_filled:
                self.warnings.append(f"{place}: nobody in the class is {name or id!r}")

    def _columns(self, table: Table) -> tuple[dict[int, Criterion], dict[int, Criterion | None]]:
        """Those of points, and those of comments."""
        items = {heading_key(each.name): each for each in self._rubric}
        about: dict[str, Criterion | None] = {f"{key}comment": each for key, each in items.items()}
        about[heading_key(COMMENT)] = None
        points, comments = {}, {}
        for index, title in enumerate(map(plain, table.header)):
            heading = _HEADING.fullmatch(normalize("NFKC", title))
            key = heading_key(heading[1] if heading else title)
            is_used = any(plain(row.cells[index]) for row in table.rows)
            if key in items:
                points[index] = items[key]
                if heading and is_used and _number(heading[2]) != items[key].points:
                    self.warnings.append(
                        f"{table.name}: the column {title!r} now counts out of "
                        f"{items[key].points:g}, unscaled; check it, and correct its heading"
                    )
            elif key in about and not heading:
                comments[index] = about[key]
            elif heading and is_used:
                hint = did_you_mean(heading[1], [each.name for each in self._rubric])
                self.warnings.append(
                    f"{table.name}: the column {title!r} does not count: it is no item{hint}"
                )
        return points, comments

    def _read_row(
        self,
        entry: _Entry,
        row: Row,
        place: str,
        points: dict[int, Criterion],
        comments: dict[int, Criterion | None],
    ) -> None:
        entry.has_cell.update(points.values())
        for index, criterion in points.items():
            if not (cell := normalize("NFKC", plain(row.cells[index]))):
                continue
            if not _POINTS.fullmatch(cell) or _number(cell) > criterion.points:
                self._faults.append(
                    f"{place}: {criterion.name} is {cell[:40]!r}; write a number from 0 to "
                    f"{criterion.points:g}, or nothing if it is not marked yet"
                )
            elif (first := entry.points.setdefault(criterion, (_number(cell), place)))[
                0
            ] != _number(cell):
                self._faults.append(
                    f"{place}: {criterion.name} is {cell}, but {first[0]:g} at {first[1]}; keep one"
                )
        for index, about in comments.items():
            if _SPREADSHEET_ERROR.fullmatch(text := row.cells[index].strip()):
                self._faults.append(
                    f"{place}: a comment was taken for a formula, and saved as {text}; "
                    "type it again after a '"
                )
            elif text:
                entry.comments[about][re.sub(r"^'(?=[=+@-])", "", text)] = None


class _Directory:
    """Whose a row is, after a spreadsheet has had its way with the ids."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._exact = {student.id: student.id for student in students}
        self._by_id: defaultdict[str, set[str]] = defaultdict(set)
        self._by_name: defaultdict[str, set[str]] = defaultdict(set)
        for student in students:
            for id in filter(None, _ids(student)):
                self._by_id[_loosely(id)].add(student.id)
            self._by_name[squashed(student.name)].add(student.id)
            if student.team:
                self._exact[_GROUP + student.team] = _group_key(student.team)

    def find(self, name: str, id: str, by_name: bool) -> str | None:
        named = self._by_name[squashed(name)] if squashed(name) else set()
        if id.startswith(_GROUP) and id not in self._by_id:
            return self._exact.get(id)
        found = {self._exact[id]} if id in self._exact else self._by_id[_loosely(id)]
        if found and named and not found & named:
            raise InputError(
                f"the id {id} is not {name}'s; was one column sorted without the rest?"
            )
        found = (found & named or found) if found else named if by_name else set()
        if len(found) > 1:
            raise InputError(f"this could be {' or '.join(sorted(found))}; write the id")
        return min(found, default=None)


def _ids(student: Student) -> Iterator[str]:
    """A roster that comes later may give a student another id than the download did."""
    yield student.id
    if student.hand_in and not student.team:
        yield student.hand_in.id


def _loosely(id: str) -> str:
    return id.casefold().lstrip("0") or id


def _group_key(team: str) -> str:
    return f"\0{squashed(team)}"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _table(path: Path) -> Table:
    if path.suffix.lower() in (".ods", ".numbers"):
        raise InputError(f"{path}: this cannot be read; save it as CSV or .xlsx, and move it away")
    known = {heading_key(STUDENT), heading_key(ID), "name"}
    return read_table(path, known.__contains__, f"{STUDENT} and {ID}")
