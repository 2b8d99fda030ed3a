"""Each student's mark, worked out as `judge grade` does from the attempts that count."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from judge.classroom.assignment.rubric import Criterion
from judge.classroom.intake.handins import HandIn
from judge.classroom.intake.solutions import Solution
from judge.classroom.marking.marks import Mark, Part, mark_of
from judge.classroom.marking.rubric_sheet import Award
from judge.course.assignments import ServedAssignment
from judge.course.counting import ResultOf, counting_attempts, is_stuck
from judge.course.course import Course
from judge.course.members import student_of
from judge.course.records import Annotation, CourseAccount, MarkSheet, ProblemAttempt, RubricItem
from judge.course.window import as_datetime
from judge.problem.exercise import Exercise
from judge.service.events import Change

Given = tuple[Annotation, RubricItem]


@dataclass(frozen=True, slots=True)
class Standing:
    username: str
    mark: Mark
    """Its parts lack their sources, and its student their row of the roster."""
    counting: tuple[ProblemAttempt | None, ...]
    """One for each exercise."""
    work: str
    """The same for as long as the same code counts."""
    given: tuple[Given, ...]
    hand_ins: int
    is_stuck: bool
    is_waiting: bool
    """For the judge."""
    was_remade: bool
    """Whether other work has come to count since it was marked by hand."""
    was_marked: bool

    @property
    def needs_a_look(self) -> bool:
        return bool(self.hand_ins and self.mark.doubts and not self.is_waiting)


def standing_of(
    course: Course,
    served: ServedAssignment,
    account: CourseAccount,
    *,
    sheet: MarkSheet | None = None,
    items: Mapping[int, RubricItem] | None = None,
    result_of: ResultOf | None = None,
) -> Standing:
    """The last three stand in for the course's own, to see what a change would do."""
    sheet, items = sheet or course.sheet(served, account.username), items or course.items
    result_of, attempts = result_of or course.result, course.attempts_of(served, account.username)
    arrangement = course.arrangement(served, account, sheet)
    chosen = counting_attempts(served, attempts, arrangement, result_of)
    counting = tuple(chosen.get(entry.id) for entry in served.entries)
    parts = [
        _part(exercise, chosen[entry.id], result_of)
        if entry.id in chosen
        else _absent_part(exercise, entry.id, attempts)
        for exercise, entry in zip(served.assignment.exercises, served.entries, strict=True)
    ]
    works = sorted(attempt.work for attempt in chosen.values())
    work = hashlib.sha256(" ".join(works).encode()).hexdigest()[:32]
    kept = [(each, items[each.item]) for each in sheet.annotations if not items[each.item].deleted]
    given = tuple((each, item) for each, item in kept if each.work in works)
    is_current, placed = sheet.work == work, _with_problems(served, chosen, given)
    awards = tuple(
        _award(each, sheet.points.get(each.name) if is_current else None, placed)
        for each in served.assignment.rubric
    )
    is_overridden = arrangement.mark is not None
    names = {each.name for each in served.assignment.rubric if not is_overridden}
    general = [(each, item) for each, item in placed if item.criterion not in names]
    comments = arrangement.comment, sheet.reason, sheet.comment * is_current, *_remarks(general)
    adjust = _points((each, item) for each, item in general if not item.criterion)
    arrangement = replace(
        arrangement,
        adjust=0 if is_overridden else round(arrangement.adjust + adjust, 6),
        comment="\n".join(filter(None, comments)),
    )
    student = student_of(account)
    if attempts:
        team = next((each.receipt.team for each in chosen.values() if each.receipt.team), "")
        student = replace(
            student, hand_in=HandIn(student.id, student.name, None, (), ()), team=team
        )
    return Standing(
        account.username,
        mark_of(student, parts, arrangement, served.assignment, awards),
        counting,
        work,
        given,
        hand_ins=len({attempt.receipt.id for attempt in attempts}),
        is_stuck=is_stuck(served, attempts, result_of),
        is_waiting=any(
            each and each.submission and not part.result
            for each, part in zip(counting, parts, strict=True)
        ),
        was_remade=not is_current if sheet.work else len(given) < len(kept),
        was_marked=is_current,
    )


def _with_problems(
    served: ServedAssignment, chosen: Mapping[str, ProblemAttempt], given: Sequence[Given]
) -> Sequence[Given]:
    """The editor gives each problem's file the same name, so a remark must say whose it is."""
    if len(served.entries) == 1:
        return given
    names = {attempt.work: problem.rpartition("/")[2] for problem, attempt in chosen.items()}
    return [
        (Annotation(each.item, each.work, f"{names[each.work]}/{each.file}", each.line), item)
        for each, item in given
    ]


def _absent_part(exercise: Exercise, problem: str, attempts: Sequence[ProblemAttempt]) -> Part:
    if any(each.problem == problem for each in attempts):
        return Part(exercise, Solution(), None, "late work would lower the mark, so none counts")
    return Part(exercise, Solution(doubt=None if attempts else "no file was handed in"), None)


def _part(exercise: Exercise, attempt: ProblemAttempt, result_of: ResultOf) -> Part:
    receipt, result = attempt.receipt, result_of(attempt.submission) if attempt.submission else None
    doubt = receipt.doubts.get(attempt.problem) or (None if result else "it is still being judged")
    submitted = as_datetime(receipt.submitted) if receipt.submitted else None
    return Part(exercise, Solution(None, doubt, submitted, receipt.flagged_late), result)


def _award(criterion: Criterion, points: float | None, given: Sequence[Given]) -> Award:
    own = [(each, item) for each, item in given if item.criterion == criterion.name]
    if points is not None:
        points = round(max(0, min(criterion.points, points + _points(own))), 6)
    return Award(criterion, points, "\n".join(_remarks(own)))


def _points(given: Iterable[Given]) -> float:
    """An item counts once, on however many lines it stands."""
    return sum({item.id: item.points for _, item in given}.values())


def _remarks(given: Sequence[Given]) -> list[str]:
    places: dict[RubricItem, list[str]] = defaultdict(list)
    for each, item in given:
        places[item] += [f"{each.file}:{each.line}"] * bool(each.line)
    return [
        f"{', '.join(own)}: " * bool(own) + item.text + f" ({item.points:+g})" * bool(item.points)
        for item, own in places.items()
    ]


class Standings:
    """Keeps each until something that it depends on changes."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._known: defaultdict[str, dict[str, Standing]] = defaultdict(dict)
        course.events.subscribe(self._notice)

    def of(self, served: ServedAssignment, account: CourseAccount) -> Standing:
        # A request that waited may hold an assignment that has since been read again.
        if served is not self.course.assignments.get(served.id):
            return standing_of(self.course, served, account)
        known = self._known[served.id]
        if account.username not in known:
            known[account.username] = standing_of(self.course, served, account)
        return known[account.username]

    def of_class(self, served: ServedAssignment) -> list[Standing]:
        return [self.of(served, account) for account in self.course.students]

    def with_sources(self, standing: Standing) -> Mark:
        parts = []
        for part, attempt in zip(standing.mark.parts, standing.counting, strict=True):
            submission = attempt and attempt.submission
            source = self.course.submissions.source(submission) if submission else None
            parts.append(replace(part, solution=replace(part.solution, source=source)))
        return replace(standing.mark, parts=tuple(parts))

    def _notice(self, change: Change) -> None:
        course = self.course
        if change.kind == "assignment":
            self._known.pop(change.key, None)
        elif change.kind == "work":
            assignment, _, student = change.key.rpartition("/")
            self._known[assignment].pop(student, None)
        elif change.kind == "judgement":
            receipt = course.receipts[course.submissions[int(change.key)].receipt]
            self._known[receipt.assignment].pop(receipt.owner, None)
        elif change.kind == "account":
            for known in self._known.values():
                known.pop(change.key, None)
        elif change.kind == "class":
            for id, served in course.assignments.items():
                if served.assignment.arrangements:
                    self._known.pop(id, None)
