"""From judgements to a student's mark: weights, lateness and the teacher's own decisions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.assignment.assignment import Assignment
from judge.classroom.assignment.deadline import Deadline, describe_span
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.solutions import Solution
from judge.classroom.intake.students import Student
from judge.classroom.marking.judging import Result
from judge.classroom.marking.rubric_sheet import Award
from judge.files.times import parse_datetime
from judge.model.errors import InputError
from judge.problem.exercise import Exercise


@dataclass(frozen=True)
class Part:
    exercise: Exercise
    solution: Solution
    result: Result | None
    absence: str = "nothing was handed in"
    """Why it scores zero, if it has neither a result nor a doubt."""

    @property
    def points(self) -> float | None:
        if self.result is None:
            return None if self.solution.doubt else 0
        if self.result.score is None:
            return None
        return self.exercise.earned(self.result.verdict, self.result.score, self.result.max_score)

    @property
    def notes(self) -> tuple[str, ...]:
        """On how its source was chosen, and what the judge made of it."""
        return self.solution.notes + (self.result.notes if self.result else ())

    @property
    def fails_for_free(self) -> bool:
        """Whether it fails only cases that carry no points."""
        result = self.result
        return bool(result and result.failed_groups and result.score == result.max_score > 0)


@dataclass(frozen=True)
class Mark:
    student: Student
    parts: tuple[Part, ...]
    arrangement: Arrangement
    score: float | None
    """None exactly when there are `reasons`."""
    doubts: tuple[str, ...]
    notes: tuple[str, ...]
    late: str = ""
    penalty: float = 0
    awards: tuple[Award, ...] = ()

    @property
    def rubric_points(self) -> float | None:
        """None until all of it is marked."""
        points = [award.points for award in self.awards if award.points is not None]
        return round(sum(points), 2) if len(points) == len(self.awards) else None

    @property
    def awaits_rubric(self) -> bool:
        return self.score is None and self.rubric_points is None and bool(self.student.hand_in)

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it is blank."""
        unmarked = ", ".join(each.criterion.name for each in self.awards if each.points is None)
        return self.doubts + (f"not marked yet: {unmarked}",) * self.awaits_rubric

    @property
    def all_notes(self) -> tuple[str, ...]:
        """For the teacher: with what may name others, and each part's own."""
        student, notes = self.student, list(self.notes)
        notes += [f"handed in by the group {student.team}"] if student.team else []
        notes += [student.doubt] if student.doubt and student.hand_in else []
        for part in self.parts:
            which = f"{part.exercise.problem.title}: " * (len(self.parts) > 1)
            if part.result and part.fails_for_free:
                groups, verdict = ", ".join(part.result.failed_groups), part.result.verdict.meaning
                notes.append(
                    f"{which}full marks, but fails cases without points in {groups} ({verdict})"
                )
            notes += [which + note for note in part.notes]
        return tuple(notes)


def part_of(exercise: Exercise, solution: Solution, outcome: Result | InputError | None) -> Part:
    if isinstance(outcome, InputError):
        return Part(exercise, replace(solution, source=None, doubt=str(outcome)), None)
    return Part(exercise, solution, outcome)


def mark_of(
    student: Student,
    parts: Sequence[Part],
    arrangement: Arrangement,
    assignment: Assignment,
    awards: tuple[Award, ...] = (),
) -> Mark:
    doubts = [doubt for part in parts if (doubt := _doubt(part))]
    notes = [
        f"{part.absence} for {part.exercise.problem.title}"
        for part in parts
        if part.result is None and not part.solution.doubt
    ]
    if student.doubt and not student.hand_in:
        doubts = [student.doubt]

    earned = sum(part.points or 0 for part in parts) + sum(each.points or 0 for each in awards)
    late, penalty = _lateness(student, parts, arrangement, assignment.deadline, earned)
    if penalty is None:
        written = _unread_time(student)
        cause = (
            f"the roster's time {written!r} is unclear" if written else "late by an unknown time"
        )
        doubts.append(f"{cause}; give `submitted` in the assignment file")
    score: float | None = None
    if arrangement.mark is not None:
        score, doubts, penalty = arrangement.mark, [], 0
    elif not doubts and all(award.points is not None for award in awards):
        score = round(max(0, earned - (penalty or 0) + arrangement.adjust), 2)
    return Mark(
        student,
        tuple(parts),
        arrangement,
        score,
        tuple(dict.fromkeys(doubts)),
        tuple(dict.fromkeys(notes)),
        late,
        penalty or 0,
        awards,
    )


def by_doubt(marks: Sequence[Mark]) -> dict[str, list[Student]]:
    """Those who need a look, under the cause."""
    found = defaultdict(list)
    for mark in marks:
        if mark.doubts:
            found["; ".join(mark.doubts)].append(mark.student)
    return dict(found)


def lacks_a_time(mark: Mark) -> bool:
    """Whether work was graded with nothing to show if it was late."""
    hand_in = mark.student.hand_in
    is_flagged = hand_in is not None and hand_in.site is CourseSite.CANVAS
    graded = any(part.result for part in mark.parts) and not mark.doubts
    return graded and not is_flagged and not _times(mark.student, mark.parts, mark.arrangement)


def _doubt(part: Part) -> str | None:
    if part.result and part.result.score is None:
        return f"the judge failed, through no fault of the student: {part.result.fault}"
    return part.solution.doubt


def _times(student: Student, parts: Sequence[Part], arrangement: Arrangement) -> list[datetime]:
    if arrangement.submitted:
        return [arrangement.submitted]
    listed = parse_datetime(student.member.submitted) if student.member else None
    times = (part.solution.submitted or listed for part in parts if part.result)
    return [time for time in times if time]


def _unread_time(student: Student) -> str:
    """What the roster gives as a time, for use once it has proved not to be one that we read."""
    written = student.member.submitted if student.member else ""
    return written if any(map(str.isdigit, written)) else ""


def _lateness(
    student: Student,
    parts: Sequence[Part],
    arrangement: Arrangement,
    deadline: Deadline | None,
    earned: float,
) -> tuple[str, float | None]:
    """How late the work is, in words, and the penalty, which is None if it cannot be known."""
    times = _times(student, parts, arrangement)
    policy = deadline.late if deadline else None
    if deadline and times:
        lateness = max(deadline.lateness(time, arrangement.extension) for time in times)
        penalty = round(policy.penalty(earned, lateness), 2) if policy else 0
        return f"{describe_span(lateness)} late" if lateness > timedelta() else "", penalty
    if policy and _unread_time(student) and any(part.result for part in parts):
        return "", None
    if not any(part.solution.late for part in parts if part.result):
        return "", 0
    if policy is None:
        return "late", 0
    if policy.period or policy.grace or arrangement.extension:
        return "late", None
    return "late", round(policy.penalty(earned, timedelta.max), 2)
