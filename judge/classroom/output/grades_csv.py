"""grades.csv, and the words that explain a mark."""

from collections.abc import Sequence

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.marking.marks import Mark
from judge.files.table import Cell, csv_bytes


def grades_csv(assignment: Assignment, marks: Sequence[Mark], pages: Sequence[str]) -> bytes:
    header: list[Cell] = ["Student", "ID", "Score", "Max score", "Needs a look"]
    for exercise in assignment.exercises:
        header += [exercise.problem.id, f"{exercise.problem.id} verdict"]
    header += [criterion.name for criterion in assignment.rubric]
    header += ["Late", "Late penalty", "Adjustment", "Comment", "Notes", "Feedback"]
    rows = [header]
    for mark, page in zip(marks, pages, strict=True):
        row: list[Cell] = [mark.student.name, mark.student.id, mark.score, assignment.max_score]
        row.append("; ".join(mark.reasons))
        for part in mark.parts:
            points = None if part.points is None else round(part.points, 2)
            row += [points, part.result.verdict.value if part.result else None]
        row += [award.points for award in mark.awards]
        by_hand = mark.arrangement.mark is not None
        row += [mark.late, mark.penalty or None, mark.arrangement.adjust or None]
        row += [
            mark.arrangement.comment,
            "; ".join(("set by hand",) * by_hand + mark.all_notes),
            page,
        ]
        rows.append(row)
    return csv_bytes(rows)


def explanation(mark: Mark) -> list[str]:
    """What stands between the judge's score and the mark."""
    if mark.arrangement.mark is not None:
        return ["set by the teacher"]
    steps = []
    if mark.late:
        steps.append(f"{mark.late} (-{mark.penalty:g})" if mark.penalty else mark.late)
    if mark.arrangement.extension:
        steps.append("had an extension")
    if mark.arrangement.adjust:
        steps.append(f"adjusted by {mark.arrangement.adjust:+g}")
    return steps


def summary_sentence(mark: Mark) -> str:
    results = [
        f"{part.exercise.problem.title}: {part.result.verdict.meaning}"
        for part in mark.parts
        if part.result
    ]
    results += [
        f"{award.criterion.name} {award.points:g} of {award.criterion.points:g}"
        for award in mark.awards
        if award.points is not None
    ]
    return f"{'; '.join(results + explanation(mark))}."
