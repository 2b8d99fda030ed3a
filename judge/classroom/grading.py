"""One run of grading, from the download to the folder of marks."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.roster import read_roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.intake.works import take_in
from judge.classroom.marking.judging import Progress, judge_all
from judge.classroom.marking.marks import Mark, mark_of, part_of
from judge.classroom.marking.rubric_sheet import RubricSheets
from judge.classroom.marking.store import JudgementLog, LastRun
from judge.classroom.output.folder import (
    GRADES,
    WRITTEN_TABLES,
    gradebook_for,
    keep_edited_tables,
    write_outputs,
)
from judge.classroom.output.gradebook import Gradebook, column_to_fill
from judge.classroom.output.warnings import warnings_for
from judge.engine.pool.local import Pool
from judge.model.errors import InputError
from judge.model.judgement import Verdict


@dataclass(frozen=True)
class Move:
    """A mark that differs from the last run's. None is a blank."""

    id: str
    name: str
    before: float | None
    after: float | None
    is_new: bool = False
    is_gone: bool = False


@dataclass(frozen=True)
class Grading:
    site: CourseSite | None
    marks: list[Mark]
    judged: int
    moves: list[Move] | None
    """None on a first run."""
    warnings: list[str]
    gradebook: Gradebook | None
    written: LastRun
    store: JudgementLog
    sheets: list[Path]
    """Those of the rubric."""

    @property
    def judge_failed(self) -> bool:
        results = (part.result for mark in self.marks for part in mark.parts)
        return any(result and result.verdict is Verdict.JE for result in results)


@contextmanager
def grade(
    assignment: Assignment,
    handins: Path,
    out: Path,
    open_pool: Callable[[], Pool],
    *,
    unsafe: bool = False,
    progress: Progress = lambda _: None,
) -> Iterator[Grading]:
    """Everything is written by the time that this yields. `open_pool` is called only if needed."""
    _check_out(out, handins, assignment)
    # What can be wrong with the teacher's own files is found before the long part begins.
    roster = read_roster(assignment.roster) if assignment.roster else None
    only = assignment.exercises if len(assignment.exercises) == 1 else ()
    titles = [assignment.title, *(exercise.problem.id for exercise in only)]
    column = column_to_fill(roster, titles, assignment.gradebook_column) if roster else None
    progress("Reading the hand-ins")
    own_files = [path for path in (out, assignment.path, assignment.roster) if path]
    intake = take_in(assignment, handins, roster, own_files)

    with JudgementLog(out) as store:
        sheets = RubricSheets(out, assignment.rubric, [each.student for each in intake.works])
        work = [
            (exercise.problem, [each.solutions[index].source for each in intake.works])
            for index, exercise in enumerate(assignment.exercises)
        ]
        judged = judge_all(work, store, open_pool, unsafe, progress)
        marks = []
        for each, results in zip(intake.works, zip(*judged.results, strict=True), strict=True):
            parts = list(map(part_of, assignment.exercises, each.solutions, results))
            comments = filter(None, (each.arrangement.comment, sheets.comment(each.student)))
            arrangement = replace(each.arrangement, comment="\n".join(comments))
            awards = sheets.awards(each.student)
            marks.append(mark_of(each.student, parts, arrangement, assignment, awards))

        progress("Writing the reports")
        last = store.last_run()
        edited = keep_edited_tables(out, last)
        book = gradebook_for(assignment, marks, intake.site, roster, column)
        warnings = warnings_for(assignment, intake, roster, marks, book, unsafe) + sheets.warnings
        written = write_outputs(out, store, assignment, marks, book, warnings)
        warnings += edited
        if (new := sheets.write_missing()) and len(sheets.paths) > 1:
            warnings.append(f"{new} is new, with the students or items that no other sheet has")
        moves = _moves(last.marks, marks) if last.marks else None
        paths = sheets.paths if assignment.rubric else []
        yield Grading(
            intake.site, marks, judged.fresh, moves, warnings, book, written, store, paths
        )


def _check_out(out: Path, handins: Path, assignment: Assignment) -> None:
    if os.path.exists(out) and not os.path.isdir(out):
        raise InputError(f"{out}: this is a file; name a folder with --out")
    if out.resolve() == handins.resolve():
        raise InputError(f"{out}: the hand-ins are never changed; name another folder with --out")
    roster = assignment.roster
    if roster and roster.resolve().parent == out.resolve() and roster.name in WRITTEN_TABLES:
        raise InputError(f"{roster}: the results would replace this roster; move or rename it")
    if (out / GRADES).exists() and not (out / "state").is_dir():
        raise InputError(
            f"{out / GRADES}: already exists, and no grading of this folder is on record; "
            "move it, or name another folder with --out"
        )


def _moves(before: dict[str, tuple[str, float | None]], marks: list[Mark]) -> list[Move]:
    after = {mark.student.id: (mark.student.name, mark.score) for mark in marks}
    moves = []
    for student, (name, _) in (before | after).items():
        old, new = (scores.get(student, (name, None))[1] for scores in (before, after))
        if old != new or student not in before or student not in after:
            moves.append(Move(student, name, old, new, student not in before, student not in after))
    return moves
