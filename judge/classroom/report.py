"""The teacher's page."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from judge.classroom import summary
from judge.classroom.assignment import Assignment
from judge.classroom.likeness import SimilarWork
from judge.classroom.marks import Mark
from judge.classroom.sheet import explanation
from judge.model.judgement import Judgement
from judge.reports.pages import render

_MOST_PAIRS = 30
_MOST_DRAWN = 60


def report_page(
    assignment: Assignment,
    marks: Sequence[Mark],
    pairs: Sequence[SimilarWork],
    pages: Mapping[str, str],
    warnings: Sequence[str],
    judgement_of: Callable[[str], Judgement],
) -> bytes:
    problems = [exercise.problem for exercise in assignment.exercises]
    names = Counter(mark.student.name for mark in marks)
    return render(
        "class.html",
        assignment=assignment,
        marks=marks,
        pages=pages,
        warnings=warnings,
        namesakes={name for name, count in names.items() if count > 1},
        doubtful=[mark for mark in marks if mark.doubts],
        spread=summary.spread(marks, assignment.max_score),
        pass_rates=[(problem, summary.pass_rates(marks, problem)) for problem in problems],
        mistakes=summary.mistakes(marks, problems),
        most_drawn=_MOST_DRAWN,
        pairs=pairs[:_MOST_PAIRS],
        pair_count=len(pairs),
        judgement_of=judgement_of,
        remarks_on=_remarks,
    )


def _remarks(mark: Mark) -> str:
    remarks = (*explanation(mark), *mark.doubts, *mark.notes, mark.arrangement.comment)
    return "; ".join(filter(None, remarks))
