"""Judging an assignment again, and seeing which marks would move before any does."""

from dataclasses import dataclass

from judge.classroom.marking.judging import Result, result_of
from judge.course.assignments import ServedAssignment
from judge.course.marking import Marker
from judge.course.publishing import outdated
from judge.course.records import CourseAccount, CourseSubmission
from judge.course.standings import Standing, Standings, standing_of
from judge.model.judgement import Verdict
from judge.service.judging.rejudging import Rejudging
from judge.service.refusals import NotAllowed
from judge.service.rejudge import Rejudge


@dataclass(frozen=True)
class MarkMove:
    student: CourseAccount
    before: Standing
    after: Standing


class AssignmentRejudging:
    def __init__(self, standings: Standings, rejudging: Rejudging) -> None:
        self._standings, self._course, self._rejudging = standings, standings.course, rejudging
        self._results: dict[int, Result] = {}

    def open_for(self, served: ServedAssignment) -> Rejudge | None:
        current = self._rejudging.current
        return current if current and current.title == served.id else None

    def begin(self, served: ServedAssignment) -> None:
        """Of what older tests judged or, if there is none, of everything."""
        self.discard(served)
        if (other := self._rejudging.current) and other.title in self._course.assignments:
            raise NotAllowed(f"a rejudge of {other.title} is open; apply or discard it first")
        self._rejudging.discard()
        self._results = {}
        course = self._course
        self._rejudging.begin(served.id, outdated(course, served) or course.submissions_to(served))

    def discard(self, served: ServedAssignment) -> None:
        if self.open_for(served):
            self._rejudging.discard()

    def moves(self, served: ServedAssignment) -> list[MarkMove]:
        """Of each student all of whose attempts have been judged again."""
        if not (rejudge := self.open_for(served)):
            return []

        def result(submission: CourseSubmission) -> Result | None:
            new = rejudge.results.get(submission.id)
            if new is None or new.judgement.verdict is Verdict.JE:
                return self._course.result(submission)
            if submission.id not in self._results:
                self._results[submission.id] = result_of("", new.judgement)
            return self._results[submission.id]

        waiting = {each.owner for each in rejudge.submissions if each.id not in rejudge.results}
        ready = {each.owner for each in rejudge.submissions} - waiting
        moves = (
            MarkMove(
                student,
                self._standings.of(served, student),
                standing_of(self._course, served, student, result_of=result),
            )
            for student in self._course.students
            if student.username in ready
        )
        return [move for move in moves if _points(move.before) != _points(move.after)]

    def apply(self, marker: Marker) -> None:
        if not self.open_for(marker.served):
            raise NotAllowed("no rejudge of this assignment is waiting to be applied")
        log = [marker.entry("applied a rejudge")]
        for move in self.moves(marker.served):
            marks = move.before.mark.score, move.after.mark.score
            tests = f"from {tests_points(move.before):g} to {tests_points(move.after):g}"
            log.append(
                marker.entry(f"rejudged: the tests went {tests}", move.student.username, marks)
            )
        with self._course.store.logging(log):
            self._rejudging.apply()


def tests_points(standing: Standing) -> float:
    return round(sum(part.points or 0 for part in standing.mark.parts), 2)


def _points(standing: Standing) -> tuple[object, ...]:
    """A mark that still waits for its rubric is blank, and can move all the same."""
    return standing.mark.score, tests_points(standing), standing.work
