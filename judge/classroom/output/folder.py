"""Writes a grading's folder. A page whose ingredients have not changed is not made again."""

import hashlib
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.names import is_spelling, squashed
from judge.classroom.intake.roster import Roster
from judge.classroom.intake.sites import CourseSite
from judge.classroom.marking.marks import Mark
from judge.classroom.marking.store import FORMAT, JudgementLog, LastRun
from judge.classroom.output import gradebook
from judge.classroom.output.gradebook import Gradebook, GradebookRow
from judge.classroom.output.grades_csv import grades_csv, summary_sentence
from judge.files import atomic
from judge.version import __version__

REPORT, GRADES, SIMILAR, FEEDBACK = "report.html", "grades.csv", "similar.csv", "feedback"
WRITTEN_TABLES = (GRADES, SIMILAR, *gradebook.FILE_NAMES)
_LONGEST_NAME_BYTES = 120
_PAGES_REVISION = 3


def write_outputs(
    out: Path,
    store: JudgementLog,
    assignment: Assignment,
    marks: Sequence[Mark],
    book: Gradebook | None,
    warnings: Sequence[str],
) -> LastRun:
    last, pages = store.last_run(), _page_names(marks)
    common = _common_ingredients(assignment)
    files = {pages[mark.student.id]: _digest(common, *_ingredients(mark)) for mark in marks}
    files[REPORT] = files[SIMILAR] = _digest(files, warnings)
    stale = {
        name for name in files if last.files.get(name) != files[name] or not (out / name).exists()
    }
    if stale:
        # If this run is stopped, the next must not take these files for what they were before.
        store.remember(LastRun(marks=last.marks, files=last.files | dict.fromkeys(stale, "")))

    tables = {GRADES: grades_csv(assignment, marks, [pages[mark.student.id] for mark in marks])}
    tables |= {book.file_name: book.content} if book else {}
    for name, content in tables.items():
        atomic.write(out / name, content)
        files[name] = _digest(content)
    similar = last.similar_pairs, last.similar_sets
    if stale:
        # Imported here, since they are most of the time of a run in which nothing changed.
        from judge.classroom.marking.similar_work import similar_csv, similar_work
        from judge.classroom.output.class_report import report_page
        from judge.classroom.output.feedback import feedback_page

        for mark in marks:
            if (name := pages[mark.student.id]) in stale:
                atomic.write(out / name, feedback_page(assignment, mark, store.get))
        rings = similar_work(assignment, marks)
        similar = sum(len(work.ring.pairs) for work in rings), len(rings)
        atomic.write(out / SIMILAR, similar_csv(rings))
        atomic.write(
            out / REPORT, report_page(assignment, marks, rings, pages, warnings, store.get)
        )
    for name in last.files.keys() - files.keys():
        if re.fullmatch(rf"{FEEDBACK}/[^/]+\.html", name) or name in gradebook.FILE_NAMES:
            # A name from a run in another locale may have no spelling in this one.
            with suppress(FileNotFoundError, UnicodeEncodeError):
                (out / name).unlink()
    scores = {mark.student.id: (mark.student.name, mark.score) for mark in marks}
    store.remember(run := LastRun(FORMAT, scores, files, *similar))
    return run


def keep_edited_tables(out: Path, last: LastRun) -> list[str]:
    """Move aside each table that someone has changed since it was written, and say so."""
    warnings = []
    for name in (GRADES, *gradebook.FILE_NAMES):
        path = out / name
        if name in last.files and path.is_file() and _digest(path.read_bytes()) != last.files[name]:
            copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            copy = path.rename(next(copy for copy in copies if not copy.exists()))
            warnings.append(
                f"{path} had been edited, and is kept as {copy.name}; "
                "changes that should last belong in an assignment file"
            )
    return warnings


def gradebook_for(
    assignment: Assignment,
    marks: Sequence[Mark],
    site: CourseSite | None,
    roster: Roster | None,
    column: int | None,
) -> Gradebook | None:
    entries = [
        GradebookRow(mark.student, mark.score, summary_sentence(mark), mark.arrangement.comment)
        for mark in marks
    ]
    title = assignment.gradebook_column or assignment.title
    if roster and roster.site:
        return gradebook.filled_export(roster, column, entries, title, assignment.max_score)
    if site is None:
        return None
    return gradebook.new_import(site, entries, title, assignment.max_score, roster)


def _page_names(marks: Sequence[Mark]) -> dict[str, str]:
    """A file for each student, distinct even where letter case is not."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for student in (mark.student for mark in marks):
        same = squashed(student.name) == squashed(student.id)
        label = student.id if same else f"{student.name}-{student.id}"
        encoding = sys.getfilesystemencoding()
        label = label.encode(encoding, "ignore")[:_LONGEST_NAME_BYTES].decode(encoding, "ignore")
        spelled = "".join(char if char == "_" or is_spelling(char) else " " for char in label)
        stem = name = "-".join(spelled.split()) or "student"
        if name.casefold() in taken:
            name = f"{stem}-{_digest(student.id)[:8]}"
        taken.add(name.casefold())
        names[student.id] = f"{FEEDBACK}/{name}.html"
    return names


def _common_ingredients(assignment: Assignment) -> str:
    looks = [
        (each.points, each.starters, each.problem.title, each.problem.grids, each.problem.point)
        for each in assignment.exercises
    ]
    groups = [(g.description, g.hint) for each in assignment.exercises for g in each.problem.groups]
    shown = assignment.title, assignment.show_hidden_cases, assignment.rubric
    return _digest(__version__, _PAGES_REVISION, shown, looks, groups)


def _ingredients(mark: Mark) -> tuple[object, ...]:
    student, arrangement = mark.student, mark.arrangement
    return (
        (student.id, student.name, student.team, mark.score, mark.late, mark.penalty),
        (mark.doubts, mark.all_notes, mark.awards),
        (arrangement.extension, arrangement.adjust, arrangement.mark, arrangement.comment),
        [(part.result, part.solution.source and part.solution.source.name) for part in mark.parts],
    )


def _digest(*ingredients: object) -> str:
    return hashlib.sha256(ascii(ingredients).encode()).hexdigest()
