"""The teacher's page."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.marking import summary
from judge.classroom.marking.marks import Mark, by_doubt
from judge.classroom.marking.similar_work import SimilarWork
from judge.classroom.output.grades_csv import explanation
from judge.model.judgement import Judgement
from judge.reports.pages import render
from judge.similarity import Pair

_MOST_RINGS, _MOST_COMPARED = 50, 60
_MOST_OPEN, _MOST_DRAWN = 8, 100


def report_page(
    assignment: Assignment,
    marks: Sequence[Mark],
    rings: Sequence[SimilarWork],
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
        doubtful=by_doubt(marks),
        spread=summary.spread(marks, assignment.max_score),
        pass_rates=[(problem, summary.pass_rates(marks, problem)) for problem in problems],
        mistakes=summary.mistakes(marks, assignment, judgement_of),
        most_open=_MOST_OPEN,
        most_drawn=_MOST_DRAWN,
        rings=_with_compared(rings[:_MOST_RINGS]),
        ring_count=len(rings),
        pair_count=sum(len(work.ring.pairs) for work in rings),
        remarks_on=_remarks,
    )


def _with_compared(rings: Sequence[SimilarWork]) -> list[tuple[SimilarWork, Sequence[Pair]]]:
    """The links to show side by side: as many of each ring's as there is room for."""
    sizes = [len(work.ring.links) for work in rings]
    depth = 1
    while depth < max(sizes, default=0) and sum(min(n, depth + 1) for n in sizes) <= _MOST_COMPARED:
        depth += 1
    return [(work, work.ring.links[:depth]) for work in rings]


def _remarks(mark: Mark) -> str:
    remarks = (*explanation(mark), *mark.reasons, *mark.all_notes, mark.arrangement.comment)
    return "; ".join(filter(None, remarks))
