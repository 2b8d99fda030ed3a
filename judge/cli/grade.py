"""`judge grade`"""

import statistics
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from judge.classroom.assignment.assignment import Assignment, load_assignment
from judge.classroom.grading import Grading, Move, grade
from judge.classroom.intake.students import Student
from judge.classroom.marking.marks import by_doubt
from judge.classroom.output.folder import FEEDBACK, GRADES, REPORT
from judge.classroom.output.json_line import mark_json
from judge.cli import options, terminal
from judge.cli.pools import open_pool
from judge.cli.terminal import clean_line, plural, style, table
from judge.cli.verdicts import badge
from judge.model.judgement import Verdict

_MOST_LISTED, _MOST_NOTES, _MOST_NAMED = 40, 10, 10


@click.command("grade")
@options.problem
@click.argument("handins", type=options.any_path)
@click.option(
    "--out", "-o", required=True, metavar="DIR", type=options.any_path, help="Write the marks here."
)
@click.option(
    "--roster",
    metavar="CSV",
    type=options.any_path,
    help="The class list; best of all, the course site's gradebook export.",
)
@click.option("--show-hidden", is_flag=True, help="Let feedback pages show a hidden case.")
@options.jobs
@options.broker
@options.unsafe
@options.as_json
def command(
    name: str,
    handins: str,
    out: str,
    roster: str | None,
    show_hidden: bool,
    jobs: int | None,
    broker: str | None,
    unsafe: bool,
    as_json: bool,
) -> None:
    """Grade a class. PROBLEM may be an assignment file.

    HANDINS is a folder or a zip: one file or folder a student, or the download of Canvas, Moodle,
    Blackboard, Brightspace or GitHub Classroom, or a contest's export.
    A second run judges only what changed.
    """
    assignment = load_assignment(name, unsafe)
    assignment = replace(
        assignment,
        roster=Path(roster) if roster else assignment.roster,
        show_hidden_cases=show_hidden or assignment.show_hidden_cases,
    )

    opener = partial(open_pool, jobs, unsafe, broker)
    with (
        terminal.progress() as progress,
        grade(
            assignment, Path(handins), Path(out), opener, unsafe=unsafe, progress=progress
        ) as grading,
    ):
        for warning in grading.warnings:
            terminal.warn(warning)
        if as_json:
            for mark in grading.marks:
                terminal.say_json(mark_json(mark, assignment.max_score, grading.store.get))
            if aside := [*_moves(grading), *_advice(grading)]:
                click.echo("\n".join(aside[1:]), err=True)
        else:
            terminal.say(
                *_totals(assignment, grading),
                *_doubts(grading),
                *_notes(grading),
                *_moves(grading),
                *_files(grading, Path(out)),
                *_advice(grading),
            )
    if grading.judge_failed:
        terminal.complain(
            "the judge failed on some work; it is left blank, so mend the cause and run this again"
        )
        sys.exit(terminal.JUDGE_FAILED)


def _totals(assignment: Assignment, grading: Grading) -> list[str]:
    source = f", from {grading.site}" if grading.site else ""
    size = plural(len(grading.marks), "student")
    lines = [f"{style(clean_line(assignment.title), bold=True)}: {size}{source}"]
    results = [part.result for mark in grading.marks for part in mark.parts if part.result]
    tally = Counter(result.verdict for result in results)
    facts = [", ".join(f"{tally[each]} {badge(each)}" for each in Verdict if tally[each])]
    if scores := [mark.score for mark in grading.marks if mark.score is not None]:
        middle, mean = statistics.median(scores), round(statistics.fmean(scores), 1)
        facts.append(f"median {middle:g}, mean {mean:g}, out of {assignment.max_score:g}")
    if waiting := sum(mark.awaits_rubric for mark in grading.marks):
        facts.append(style(f"{waiting} left blank until the rubric is filled in", "yellow"))
    if kept := len({result.key for result in results}) - grading.judged:
        facts.append(f"{grading.judged} judged now, {kept} unchanged")
    return lines + [f"  {fact}" for fact in facts if fact]


def _doubts(grading: Grading) -> list[str]:
    rows = []
    for cause, students in by_doubt(grading.marks).items():
        is_common = len(students) > _MOST_NAMED
        names = [plural(len(students), "student")] if is_common else map(_who, students)
        rows += [[name, clean_line(cause)] for name in names]
    return _section(style("Needs a look (left blank, not zero)", "yellow", bold=True), rows)


def _notes(grading: Grading) -> list[str]:
    """On how work was read and judged. The rest would only repeat the roster and the warnings."""
    rows = [
        [_who(mark.student), clean_line("; ".join(notes))]
        for mark in grading.marks
        if (notes := [note for part in mark.parts for note in part.notes])
    ]
    return _section(style("Notes", bold=True), rows, most=_MOST_NOTES)


def _advice(grading: Grading) -> list[str]:
    book = grading.gradebook
    advice = [f"{book.file_name}: {each}" for each in book.advice] if book else []
    return [line for each in advice for line in ("", each)]


def _moves(grading: Grading) -> list[str]:
    if grading.moves == []:
        return ["", "No mark moved."]
    rows = [[_who(move), _change(move)] for move in grading.moves or ()]
    return _section(style("Marks that moved", bold=True), rows, most=len(rows))


def _change(move: Move) -> str:
    before, after = ("blank" if mark is None else f"{mark:g}" for mark in (move.before, move.after))
    return f"{'new' if move.is_new else before} -> {'gone' if move.is_gone else after}"


def _files(grading: Grading, out: Path) -> list[str]:
    pairs = plural(grading.written.similar_pairs, "similar pair")
    if grading.written.similar_sets < grading.written.similar_pairs:
        pairs += f" in {plural(grading.written.similar_sets, 'set')}"
    files = {
        REPORT: f"the class by mistake, and {pairs}",
        GRADES: "every mark",
        FEEDBACK: "a page for each student",
    }
    is_waiting = any(mark.awaits_rubric for mark in grading.marks)
    about_sheet = "the rubric: fill it in, and run this again" if is_waiting else "the rubric"
    files |= {sheet.name: about_sheet for sheet in grading.sheets}
    if book := grading.gradebook:
        files[book.file_name] = f"for the course site: {book.remark}"
    rows = [[clean_line(str(out / name)), clean_line(about)] for name, about in files.items()]
    return ["", *table(rows)]


def _section(title: str, rows: list[list[str]], most: int = _MOST_LISTED) -> list[str]:
    more = [f"  and {len(rows) - most} more, in {GRADES}"] if len(rows) > most else []
    return ["", title, *table(rows[:most], indent="  "), *more] if rows else []


def _who(student: Student | Move) -> str:
    same = student.name == student.id
    return clean_line(student.name if same else f"{student.name} ({student.id})")
