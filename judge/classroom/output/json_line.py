"""The line that `judge grade --json` prints for a student."""

from collections.abc import Callable
from typing import Any

from judge.classroom.marking.marks import Mark
from judge.model.judgement import Judgement
from judge.problem.problem import tidy_points


def mark_json(
    mark: Mark, max_score: float, judgement_of: Callable[[str], Judgement]
) -> dict[str, Any]:
    return {
        "student": mark.student.name,
        "id": mark.student.id,
        "score": int(mark.score) if mark.score is not None and mark.score % 1 == 0 else mark.score,
        "max_score": max_score,
        "needs_a_look": list(mark.reasons),
        "notes": list(mark.all_notes),
        "results": [judgement_of(p.result.key).to_json() for p in mark.parts if p.result],
        "rubric": [
            {
                "name": award.criterion.name,
                "score": None if award.points is None else tidy_points(award.points),
                "max_score": tidy_points(award.criterion.points),
                "comment": award.comment,
            }
            for award in mark.awards
        ],
        "comment": mark.arrangement.comment,
    }
