"""An assignment's marks as the files that `judge grade` writes."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from judge.classroom.assignment.rubric import COMMENT, ID, STUDENT
from judge.classroom.intake.handins import HandIn
from judge.classroom.marking.judging import result_of
from judge.classroom.marking.marks import Mark
from judge.classroom.marking.rubric_sheet import SHEET
from judge.classroom.marking.store import JudgementLog
from judge.classroom.output.folder import gradebook_for, keep_edited_tables, write_outputs
from judge.classroom.output.gradebook import Gradebook, column_to_fill
from judge.classroom.output.json_line import mark_json
from judge.course.assignments import ServedAssignment
from judge.course.course import Course
from judge.course.loading import roster_for
from judge.course.members import members_of
from judge.course.progress import cautions
from judge.course.records import CourseSubmission
from judge.course.standings import Standings
from judge.course.visibility import whole_judgement
from judge.engine.pool.local import Pool
from judge.files import atomic
from judge.files.table import Cell, csv_bytes
from judge.model.errors import InputError
from judge.model.judgement import Judgement
from judge.search.explained import ExplainedJob
from judge.service.judging.judging import can_be_explained

_MARKER, _SOURCES = "state/course", "handins"


def gradebook(course: Course, served: ServedAssignment, marks: Sequence[Mark]) -> Gradebook | None:
    """None unless the roster is a course site's. `marks` are those of `course.students`."""
    assignment, roster = served.assignment, roster_for(course, served)
    if roster is None or roster.site is None:
        return None
    rows = members_of(roster, course.students)
    listed = [
        replace(mark, student=replace(mark.student, member=rows.get(account.username)))
        for account, mark in zip(course.students, marks, strict=True)
    ]
    only = assignment.exercises if len(assignment.exercises) == 1 else ()
    titles = [assignment.title, served.id, *(exercise.problem.id for exercise in only)]
    is_shared = roster is course.roster and len(course.assignments) > 1
    column = column_to_fill(roster, titles, assignment.gradebook_column, is_shared=is_shared)
    return gradebook_for(assignment, listed, None, roster, column)


def all_marks_csv(standings: Standings) -> bytes:
    course = standings.course
    served = list(course.assignments.values())
    titles = (f"{each.title} (out of {each.assignment.max_score:g})" for each in served)
    rows: list[list[Cell]] = [[STUDENT, ID, "Username", *titles]]
    for account in course.students:
        scores = (standings.of(each, account).mark.score for each in served)
        rows.append([account.name, account.student_id, account.username, *scores])
    return csv_bytes(rows)


def sharing_hand_ins(marks: Sequence[Mark]) -> list[Mark]:
    """The members of a group share one hand-in, which is then no copy of itself."""
    shared: dict[tuple[object, ...], HandIn | None] = {}
    found = []
    for mark in marks:
        key = mark.student.team or mark.student.id, *(part.solution.source for part in mark.parts)
        hand_in = shared.setdefault(key, mark.student.hand_in)
        found.append(replace(mark, student=replace(mark.student, hand_in=hand_in)))
    return found


def export(
    standings: Standings, served: ServedAssignment, out: Path, pool: Callable[[], Pool]
) -> tuple[list[dict[str, Any]], list[str]]:
    """Gives its JSON lines, and warnings. `pool` is called only if needed."""
    if out.exists() and not (out / _MARKER).exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out}: holds files that no course wrote; name another folder with --out")
    course, everyone = standings.course, standings.of_class(served)
    atomic.write(out / _MARKER, "")
    with JudgementLog(out) as store:
        counting = [a.submission for each in everyone for a in each.counting if a and a.submission]
        results = {}
        for submission, judgement in _explained(course, counting, pool):
            key = hashlib.sha256(msgspec.json.encode(judgement)).hexdigest()[:32]
            if key not in store:
                store.add(key, judgement)
            results[submission.id] = result_of(key, judgement)
        marks = []
        for standing in everyone:
            mark = standings.with_sources(standing)
            parts = (
                replace(part, result=results[attempt.submission.id])
                if part.result and attempt and attempt.submission
                else part
                for part, attempt in zip(mark.parts, standing.counting, strict=True)
            )
            marks.append(replace(mark, parts=tuple(parts)))
        marks = sharing_hand_ins(marks)
        warnings = cautions(standings, served)
        edited = keep_edited_tables(out, store.last_run())
        book = gradebook(course, served, marks)
        write_outputs(out, store, served.assignment, marks, book, warnings)
        if served.assignment.rubric:
            atomic.write(out / SHEET, _rubric_csv(served, marks))
        _write_sources(out / _SOURCES, course, marks)
        most = served.assignment.max_score
        lines = [{"assignment": served.id, **mark_json(mark, most, store.get)} for mark in marks]
    return lines, [*warnings, *edited, *(book.advice if book else ())]


def _explained(
    course: Course, submissions: Sequence[CourseSubmission], pool: Callable[[], Pool]
) -> Iterator[tuple[CourseSubmission, Judgement]]:
    """The server may not have come to the search for each one's smallest failing input."""
    unexplained = []
    for submission in submissions:
        record = course.submissions.judgement(submission.id)
        entry = course.problems[submission.problem]
        if record is None or (judgement := whole_judgement(course, submission)) is None:
            continue
        is_due = can_be_explained(record.verdict, entry.problem)
        if is_due and not (course.is_outdated(submission) or course.store.explanation(record.id)):
            unexplained.append((submission, judgement))
        else:
            yield submission, judgement
    jobs = (
        ExplainedJob(
            course.problems[s.problem].problem, course.submissions.source(s), all_visible=True
        )
        for s, _ in unexplained
    )
    for (submission, old), new in zip(
        unexplained, pool().map(jobs) if unexplained else (), strict=True
    ):
        yield submission, new if (new.verdict, new.score) == (old.verdict, old.score) else old


def _rubric_csv(served: ServedAssignment, marks: Sequence[Mark]) -> bytes:
    headings = (f"{each.name} (out of {each.points:g})" for each in served.assignment.rubric)
    rows: list[list[Cell]] = [[STUDENT, ID, *headings, COMMENT]]
    for mark in (each for each in marks if each.student.hand_in):
        points = (award.points for award in mark.awards)
        rows.append([mark.student.name, mark.student.id, *points, mark.arrangement.comment])
    return csv_bytes(rows)


def _write_sources(folder: Path, course: Course, marks: Sequence[Mark]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for account, mark in zip(course.students, marks, strict=True):
        for part in mark.parts:
            source = part.solution.source
            for name, text in source.files.items() if source else ():
                path = folder / account.username / part.exercise.problem.id / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
