"""A student's own page. It is made from their mark alone, so it can show nobody else's work."""

from collections.abc import Callable
from dataclasses import dataclass

from judge.classroom.assignment import Assignment
from judge.classroom.marks import Mark, Part
from judge.classroom.sheet import explanation
from judge.model.judgement import Failure, Judgement
from judge.model.source import Source
from judge.reports.pages import render
from judge.reports.visibility import failing_lines, redacted


@dataclass(frozen=True)
class _Section:
    part: Part
    judgement: Judgement
    failure: Failure | None
    files: list[tuple[str, str, set[int]]]
    """Each file's name, text and failing lines."""


def feedback_page(
    assignment: Assignment, mark: Mark, judgement_of: Callable[[str], Judgement]
) -> bytes:
    sections = [
        _section(part, part.solution.source, judgement_of(part.result.key), assignment)
        for part in mark.parts
        if part.solution.source and part.result and part.result.score is not None
    ]
    # Doubts about whose work it is name other students, so only those about files are shown.
    remarks = [part.solution.doubt for part in mark.parts if part.solution.doubt in mark.doubts]
    remarks += [note for note in mark.notes if note != mark.student.doubt]
    return render(
        "feedback.html",
        assignment=assignment,
        mark=mark,
        steps=explanation(mark),
        remarks=dict.fromkeys(remarks),
        sections=sections,
    )


def _section(part: Part, source: Source, judgement: Judgement, assignment: Assignment) -> _Section:
    shown = redacted(judgement, part.exercise.problem, hidden_cases=assignment.show_hidden_cases)
    lines = failing_lines(shown)
    files = [
        (name, text, lines.get(name, set()))
        for name, text in {source.file_name: source.content, **dict(source.companions)}.items()
    ]
    return _Section(part, shown, shown.counterexample or shown.failure, files)
