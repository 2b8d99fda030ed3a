"""What is being graded: one problem, or an assignment file that sets several."""

import os
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from judge.classroom.assignment import fields
from judge.classroom.assignment.arrangement import Arrangement
from judge.classroom.assignment.deadline import Deadline, LatePolicy
from judge.classroom.assignment.finding import assignment_at, is_assignment
from judge.classroom.assignment.rubric import Criterion, CriterionSpec, Points, read_rubric
from judge.classroom.assignment.terms import Counts, FeedbackLevel, HandInTerms, HiddenResults
from judge.files import shape
from judge.files.yaml import Node
from judge.languages import registry
from judge.languages.sources import read_source
from judge.model.errors import InputError
from judge.model.judgement import Judgement
from judge.problem.catalog import load_problem
from judge.problem.exercise import Exercise
from judge.problem.problem import Problem, tidy_points
from judge.reports.visibility import redacted

FORMAT = 1


@dataclass(frozen=True)
class Assignment:
    title: str
    exercises: tuple[Exercise, ...]
    path: Path | None = None
    roster: Path | None = None
    deadline: Deadline | None = None
    arrangements: dict[str, Arrangement] = field(default_factory=dict)
    """By whatever the teacher called the student."""
    show_hidden_cases: bool = False
    gradebook_column: str | None = None
    rubric: tuple[Criterion, ...] = ()
    terms: HandInTerms = field(default_factory=HandInTerms)
    zone: tzinfo | None = None

    @property
    def rubric_points(self) -> float:
        return tidy_points(sum(criterion.points for criterion in self.rubric))

    @property
    def max_score(self) -> float:
        return tidy_points(sum(exercise.points for exercise in self.exercises) + self.rubric_points)

    def shown_to_student(self, judgement: Judgement, problem: Problem) -> Judgement:
        return redacted(judgement, problem, hidden_cases=self.show_hidden_cases)


class _Spec(Struct, kw_only=True):
    pass


class _ExerciseSpec(_Spec):
    problem: str
    weight: Points | None = None
    starter: str | list[str] = []
    languages: str | list[str] = []


class _LateSpec(_Spec):
    penalty: str
    per: str | None = None
    grace: str | None = None
    at_most: str | None = None


class _StudentSpec(_Spec):
    extension: str | None = None
    submitted: str | None = None
    file: str | list[str] = []
    adjust: float = 0
    mark: Annotated[float, Meta(ge=0, title="a number, 0 or more")] | None = None
    comment: str = ""


class _AssignmentSpec(_Spec):
    format: int
    problems: list[str | _ExerciseSpec]
    title: str = ""
    roster: str | None = None
    languages: str | list[str] = []
    deadline: str | None = None
    time_zone: str | None = None
    late: _LateSpec | None = None
    students: dict[str, _StudentSpec] = msgspec.field(default_factory=dict)
    show_hidden_cases: bool = False
    gradebook_column: str | None = None
    rubric: list[CriterionSpec] | dict[str, Points] = []
    opens: str | None = None
    closes: str | None = None
    counts: Counts = "latest"
    attempts: Annotated[int, Meta(ge=1, title="a whole number, 1 or more")] | None = None
    feedback: FeedbackLevel = "input"
    hidden_results: HiddenResults = "published"


def single(problem: Problem) -> Assignment:
    return Assignment(problem.title, (Exercise(problem, problem.max_score or 100),))


def load_assignment_or_problem(name: str, unsafe: bool = False) -> Assignment:
    """As `load_assignment`, but a folder that holds both stands for its problem."""
    if is_assignment(name):
        return load_assignment(name, unsafe)
    return single(load_problem(name, unsafe=unsafe))


def load_assignment(name: str, unsafe: bool = False) -> Assignment:
    """`name` is an assignment file, a folder that holds one, or anything that names a problem."""
    if root := assignment_at(name):
        return _assignment(root, Path(root.file), unsafe)
    return single(load_problem(name, unsafe=unsafe))


def _assignment(root: Node, path: Path, unsafe: bool) -> Assignment:
    written = shape.mapping(root, "the file").get("format")
    if written and shape.integer(written, "'format'") != FORMAT:
        raise written.error(f"this judge reads 'format: {FORMAT}'; write that, or upgrade judge")
    spec = shape.convert(root, _AssignmentSpec)
    languages = _languages(spec.languages, root.at("languages"))
    exercises: dict[str, Exercise] = {}
    for index, each in enumerate(spec.problems):
        node = root.at("problems", index)
        exercise = _exercise(each, node, path.parent, languages, unsafe)
        if exercises.setdefault(exercise.problem.id.casefold(), exercise) is not exercise:
            raise node.error(f"{exercise.problem.id!r} is already listed; keep only one")
    if not exercises:
        raise root.at("problems").error("'problems' is empty; list at least one")
    zone = fields.zone(spec.time_zone, root.at("time_zone")) if spec.time_zone else None
    deadline = _deadline(spec, root, zone)
    return Assignment(
        spec.title or ", ".join(exercise.problem.title for exercise in exercises.values()),
        tuple(exercises.values()),
        path,
        _beside(path.parent, spec.roster) if spec.roster else None,
        deadline,
        {
            who: _arrangement(each, root.at("students", who), deadline)
            for who, each in spec.students.items()
        },
        spec.show_hidden_cases,
        spec.gradebook_column,
        read_rubric(spec.rubric, root.at("rubric")),
        _terms(spec, root, deadline.zone if deadline else zone, deadline),
        deadline.zone if deadline else zone,
    )


def _terms(
    spec: _AssignmentSpec, root: Node, zone: tzinfo | None, deadline: Deadline | None
) -> HandInTerms:
    opens = fields.start(spec.opens, root.at("opens"), zone) if spec.opens else None
    closes = fields.due(spec.closes, root.at("closes"), zone) if spec.closes else None
    if closes and deadline and closes < deadline.due:
        raise root.at("closes").error("it closes before its deadline; move one of them")
    if opens and (end := deadline.due if deadline else closes) and end < opens:
        raise root.at("opens").error("it opens after it is due; move one of the times")
    if spec.hidden_results == "deadline" and not deadline:
        raise root.at("hidden_results").error("this needs a 'deadline'; add one")
    return HandInTerms(
        opens, closes, spec.counts, spec.attempts, spec.feedback, spec.hidden_results
    )


def _exercise(
    spec: str | _ExerciseSpec, node: Node, folder: Path, languages: tuple[str, ...], unsafe: bool
) -> Exercise:
    spec = _ExerciseSpec(problem=spec) if isinstance(spec, str) else spec
    path = _beside(folder, spec.problem)
    is_here = os.path.isfile(path) or os.path.isfile(path / "problem.yaml") or _has_tests(path)
    try:
        problem = load_problem(path if is_here else spec.problem, unsafe=unsafe)
        starters = tuple(read_source(_beside(folder, name)) for name in _listed(spec.starter))
    except InputError as error:
        raise node.error(str(error)) from None
    own_languages = _languages(spec.languages, node.at("languages")) or languages
    return Exercise(problem, spec.weight or problem.max_score or 100, own_languages, starters)


def _has_tests(folder: Path) -> bool:
    """Any other folder of a problem's name, such as one of hand-ins, does not hide that problem."""
    from judge.problem.reading.tests import test_files_in

    return os.path.isdir(folder) and os.access(folder, os.R_OK) and bool(test_files_in(folder))


def _languages(names: str | list[str], node: Node) -> tuple[str, ...]:
    try:
        return tuple(registry.named(name).name for name in _listed(names))
    except InputError as error:
        raise node.error(str(error)) from None


def _deadline(spec: _AssignmentSpec, root: Node, zone: tzinfo | None) -> Deadline | None:
    if spec.deadline is None:
        if spec.late:
            raise root.at("late").key_error("'late' needs a 'deadline'; add one")
        return None
    due = fields.due(spec.deadline, root.at("deadline"), zone)
    assert due.tzinfo is not None
    late = _late(spec.late, root.at("late")) if spec.late else None
    return Deadline(due, zone or due.tzinfo, late)


def _late(spec: _LateSpec, node: Node) -> LatePolicy:
    amount, is_share = fields.amount(spec.penalty, node.at("penalty"))
    most = None
    if spec.at_most:
        most, most_is_share = fields.amount(spec.at_most, node.at("at_most"))
        if most_is_share != is_share:
            raise node.at("at_most").error(
                "give 'penalty' and 'at_most' both in % or both in points"
            )
    period = fields.span(spec.per, node.at("per")) if spec.per else None
    if spec.per and not period:
        raise node.at("per").error("'per' must be longer than nothing, such as day or 6 hours")
    grace = fields.span(spec.grace or "0 minutes", node.at("grace"))
    return LatePolicy(amount, is_share, period, grace, most)


def _arrangement(spec: _StudentSpec, node: Node, deadline: Deadline | None) -> Arrangement:
    if spec.mark is not None and spec.adjust:
        raise node.at("adjust").error("'mark' sets the whole mark; remove it, or remove 'adjust'")
    extension = submitted = None
    if deadline is None and (spec.extension or spec.submitted):
        raise node.key_error("'extension' and 'submitted' need a 'deadline'; add one")
    if deadline and spec.extension:
        extension = fields.extension(spec.extension, node.at("extension"), deadline.zone)
    if deadline and spec.submitted:
        submitted = fields.moment(spec.submitted, node.at("submitted"), deadline.zone)
    place, files = f"{node.file}:{node.key_line}", tuple(_listed(spec.file))
    return Arrangement(
        place, extension, submitted, files, spec.adjust, spec.mark, spec.comment, "adjust" in node
    )


def _beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/").replace("\0", "")


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names
