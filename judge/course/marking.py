"""What the staff decide. Each change is logged with the marks that it moves, in one transaction.

A form carries a `seen` token of what it showed, and is refused if that has changed since.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from msgspec.structs import replace

from judge.classroom.assignment.fields import read_extension
from judge.course.assignments import ServedAssignment
from judge.course.records import Annotation, CourseAccount, LogEntry, MarkSheet, RubricItem
from judge.course.standings import Standings, standing_of
from judge.model.errors import InputError
from judge.service.refusals import Conflict, NotFound

LONGEST_TEXT = 4000
_NUMBER = re.compile(r"[+-]?(\d{1,6}([.,]\d{0,6})?|[.,]\d{1,6})")


def token(*shown: object) -> str:
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:20]


def points_token(sheet: MarkSheet) -> str:
    return token(sorted(sheet.points.items()), sheet.comment, sheet.work)


def decisions_token(sheet: MarkSheet) -> str:
    return token(sheet.extension, sheet.mark, sheet.reason)


def read_number(text: str, what: str) -> float | None:
    """None for an empty field."""
    if not (text := normalize("NFKC", text).replace("\u2212", "-").strip()):
        return None
    if not _NUMBER.fullmatch(text) or not text.isascii():
        raise InputError(f"{what} is {text[:20]!r}; write a number, such as 7.5")
    return float(text.replace(",", "."))


def read_text(text: str, what: str, *, required: bool = True) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode().strip()
    if required and not text:
        raise InputError(f"write {what}")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{what} may have up to {LONGEST_TEXT:,} characters; shorten it")
    return text


@dataclass(frozen=True)
class Marker:
    """One of the staff, at one assignment."""

    standings: Standings
    served: ServedAssignment
    author: CourseAccount

    def give_points(
        self, student: CourseAccount, typed: Mapping[str, str], comment: str, seen: str, work: str
    ) -> None:
        """`typed` is by criterion. One that is left empty is not marked."""
        sheet = self._sheet(student)
        self.require_work(student, work)
        points: dict[str, float] = {}
        for criterion in self.served.assignment.rubric:
            value = read_number(typed.get(criterion.name, ""), criterion.name)
            if value is not None and not 0 <= value <= criterion.points:
                raise InputError(f"{criterion.name} must be from 0 to {criterion.points:g}")
            points |= {} if value is None else {criterion.name: value}
        comment = read_text(comment, "a comment", required=False)
        if (new := replace(sheet, points=points, comment=comment, work=work)) == sheet:
            return
        self._require_unchanged(student, seen, points_token(sheet))
        said = [f"{name} {value:g}" for name, value in points.items()]
        said += [f"the comment “{comment}”"] * (comment != sheet.comment)
        self._save(f"marked: {', '.join(said)}" if said else "marked", [new])

    def item_for(self, text: str, points: str, criterion: str) -> RubricItem:
        """The one that says just this, or a new one that is not yet saved."""
        items = self.standings.course.items
        new = self._item(len(items) + 1, text, points, criterion)
        return next((each for each in items.values() if replace(new, id=each.id) == each), new)

    def item(self, id: int) -> RubricItem:
        item = self.standings.course.items.get(id)
        if item is None or item.assignment != self.served.id or item.deleted:
            raise NotFound("there is no such item; it may just have been deleted")
        return item

    def give(
        self,
        item: RubricItem,
        places: Iterable[tuple[CourseAccount, Annotation]],
        *,
        finishes: bool = False,
    ) -> None:
        """If it `finishes` their marking, each criterion that is not marked starts from full."""
        sheets = []
        for student, annotation in places:
            sheet = old = self._sheet(student)
            if annotation not in sheet.annotations:
                sheet = replace(sheet, annotations=(*sheet.annotations, annotation))
            if finishes:
                work = self.standings.of(self.served, student).work
                full = {each.name: each.points for each in self.served.assignment.rubric}
                base = sheet if sheet.work == work else replace(sheet, points={}, comment="")
                sheet = replace(base, points=full | base.points, work=work)
            sheets += [sheet] * (sheet != old)
        self._save(f"gave {_described(item)}{', and marked it' * finishes}", sheets, [item])

    def take_back(self, student: CourseAccount, annotation: Annotation) -> None:
        sheet = self._sheet(student)
        if annotation in sheet.annotations:
            rest = tuple(each for each in sheet.annotations if each != annotation)
            what = f"took back {_described(self.standings.course.items[annotation.item])}"
            self._save(what, [replace(sheet, annotations=rest)])

    def edit_item(self, id: int, text: str, points: str, criterion: str, seen: str) -> None:
        old, new = self.item(id), self._item(id, text, points, criterion)
        if new != old:
            self._change_item(old, new, seen, f"changed {_described(old)} to {_described(new)}")

    def delete_item(self, id: int, seen: str) -> None:
        old = self.item(id)
        self._change_item(old, replace(old, deleted=True), seen, f"deleted {_described(old)}")

    def extend(self, student: CourseAccount, text: str, seen: str) -> None:
        """No text takes the extension back."""
        sheet, deadline = self._sheet(student), self.served.assignment.deadline
        if deadline is None:
            raise InputError("this assignment has no deadline to extend")
        if text := " ".join(text.split())[:100]:
            try:
                due = deadline.extended(read_extension(text, deadline.zone))
                is_later = due.timestamp() > deadline.due.timestamp() and due.year < 9000
            except (OverflowError, ValueError):
                is_later = False
            if not is_later:
                raise InputError(
                    f"{text!r} is not after the deadline; write a later date, or 2 days"
                )
        if text != sheet.extension:
            self._require_unchanged(student, seen, decisions_token(sheet))
            what = f"gave an extension: {text}" if text else "took back the extension"
            self._save(what, [replace(sheet, extension=text)])

    def override(self, student: CourseAccount, typed: str, reason: str, seen: str) -> None:
        """No mark takes the override back."""
        sheet, mark = self._sheet(student), read_number(typed, "the mark")
        if mark is not None and mark < 0:
            raise InputError("the mark must be 0 or more")
        reason = "" if mark is None else read_text(reason, "a reason for the mark")
        if (new := replace(sheet, mark=mark, reason=reason)) != sheet:
            self._require_unchanged(student, seen, decisions_token(sheet))
            self._save(
                "took back the override" if mark is None else f"set the mark: {reason}", [new]
            )

    def require_work(self, student: CourseAccount, work: str) -> None:
        if work != self.standings.of(self.served, student).work:
            raise Conflict(f"other work by {student.name} counts now; look at it, and mark it")

    def entry(
        self, what: str, student: str = "", marks: tuple[float | None, float | None] = (None, None)
    ) -> LogEntry:
        author = f"{self.author.name} ({self.author.username})"
        return LogEntry(self.standings.course.now(), self.served.id, student, author, what, *marks)

    def _sheet(self, student: CourseAccount) -> MarkSheet:
        return self.standings.course.sheet(self.served, student.username)

    def _item(self, id: int, text: str, points: str, criterion: str) -> RubricItem:
        if criterion and criterion not in (each.name for each in self.served.assignment.rubric):
            raise InputError(f"the rubric has no {criterion[:40]!r}; reload the page")
        value = read_number(points, "the item's points") or 0
        return RubricItem(id, self.served.id, read_text(text, "the comment"), value, criterion)

    def _change_item(self, old: RubricItem, new: RubricItem, seen: str, what: str) -> None:
        if seen != token(old):
            raise Conflict(f"someone has just changed this item to {_described(old)}; look again")
        course = self.standings.course
        sheets = (course.sheet(self.served, each.username) for each in course.accounts.values())
        having = [sheet for sheet in sheets if any(a.item == old.id for a in sheet.annotations)]
        self._save(what, having, [new])

    def _require_unchanged(self, student: CourseAccount, seen: str, now: str) -> None:
        if seen != now:
            last = self.standings.course.store.log(self.served.id, student.username, slice(0, 1))
            theirs = f" {last[0].author} {last[0].what}." if last else ""
            raise Conflict(
                f"this was changed while you had it open, so yours was not saved.{theirs} "
                "Send yours again to replace it"
            )

    def _save(
        self, what: str, sheets: Sequence[MarkSheet], items: Sequence[RubricItem] = ()
    ) -> None:
        course, served = self.standings.course, self.served
        known, log = course.items | {item.id: item for item in items}, []
        for sheet in sheets:
            student = course.student(sheet.student)
            after = standing_of(course, served, student, sheet=sheet, items=known)
            marks = self.standings.of(served, student).mark.score, after.mark.score
            log.append(self.entry(what, sheet.student, marks))
        course.save(log, sheets=sheets, items=items)


def _described(item: RubricItem) -> str:
    points = f" ({item.points:+g}{f' in {item.criterion}' * bool(item.criterion)})"
    return f"“{item.text}”{points * bool(item.points)}"
