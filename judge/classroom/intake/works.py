"""From a download and a roster to the class: each student, with a solution to each problem."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.attempts import Attempt, open_attempts
from judge.classroom.intake.contest_sources import contest_sources
from judge.classroom.intake.handins import recognise
from judge.classroom.intake.joining import enrol
from judge.classroom.intake.roster import Roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.solutions import Solution, solutions_in
from judge.classroom.intake.students import Student, arrangements_for
from judge.model.errors import InputError
from judge.submission.listing import listing


@dataclass(frozen=True)
class StudentWork:
    student: Student
    arrangement: Arrangement
    solutions: tuple[Solution, ...]
    unused_files: frozenset[str] = frozenset()
    """The names of those that are not code."""


@dataclass(frozen=True)
class Intake:
    site: CourseSite | None
    works: tuple[StudentWork, ...]
    warnings: tuple[str, ...]


def take_in(
    assignment: Assignment, handins: Path, roster: Roster | None, skipped: Collection[Path]
) -> Intake:
    exercises = assignment.exercises
    with listing(handins, skipped) as items:
        targets = [exercise.target for exercise in exercises]
        download = contest_sources(items, targets, handins)
        download = download or recognise(items, [exercise.problem.id for exercise in exercises])
        if not download.hand_ins:
            raise InputError(f"{handins}: holds no hand-ins; name the course site's download")
        students = enrol(download.hand_ins, roster)
        # The members of a group share one hand-in.
        attempts = {id(each): open_attempts(each) for each in (*download.hand_ins, None)}
    arrangements, warnings = arrangements_for(students, assignment.arrangements)
    warnings += download.warnings
    given = {source.content for exercise in exercises for source in exercise.starters}
    given |= _in_most_hand_ins([attempts[id(hand_in)] for hand_in in download.hand_ins])
    works = []
    for student in students:
        theirs = attempts[id(student.hand_in)]
        arrangement = arrangements.get(student.id, Arrangement())
        solutions = solutions_in(theirs, targets, given, arrangement.files)
        paths = {file.path for attempt in theirs for file in attempt.files.code}
        if absent := next((name for name in arrangement.files if name not in paths), None):
            doubt = f"the assignment file picks {absent}, which is not among their source files"
            solutions = [replace(each, source=None, doubt=doubt) for each in solutions]
        works.append(StudentWork(student, arrangement, tuple(solutions), theirs[0].files.unused))
    return Intake(download.site, tuple(works), tuple(warnings))


def _in_most_hand_ins(attempts: Sequence[Sequence[Attempt]]) -> set[str]:
    """A file that most of the class has to the letter, beside their own work, is the teacher's.

    One that most hand in alone is rather the usual answer to a short exercise.
    """
    texts = [{file.text for file in theirs[0].files.code} for theirs in attempts]
    counts = Counter(text for handed_in in texts for text in handed_in)
    common = {text for text, count in counts.items() if count >= 3 and 2 * count > len(attempts)}
    beside_work = Counter(
        text for handed_in in texts if handed_in - common for text in handed_in & common
    )
    return {text for text in common if 2 * beside_work[text] > counts[text]}
