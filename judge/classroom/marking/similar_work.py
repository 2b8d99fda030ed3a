"""Similar work within a class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.classroom.assignment.assignment import Assignment
from judge.classroom.intake.students import Student
from judge.classroom.marking.marks import Mark
from judge.files.table import Cell, csv_bytes
from judge.languages import registry
from judge.model.source import Source
from judge.problem.exercise import Exercise
from judge.problem.problem import Problem
from judge.similarity import Document, Pair, Ring, rings_of, shared_passages, similar_pairs


@dataclass(frozen=True)
class Side:
    student: Student
    files: tuple[str, ...]
    document: Document

    @property
    def name(self) -> str:
        return self.student.team or self.student.name


@dataclass(frozen=True)
class SimilarWork:
    """A ring of solutions to one problem. Its pairs are of places among `sides`."""

    problem: Problem
    ring: Ring
    sides: Sequence[Side]
    starters: Sequence[Document]

    def marked(self, pair: Pair) -> list[tuple[Side, list[tuple[range, int]]]]:
        """Each side with its matching stretches, numbered alike on both."""
        first, second = self.sides[pair.first], self.sides[pair.second]
        passages = shared_passages(first.document, second.document, self.starters)
        return [
            (first, [(passage.first, number) for number, passage in enumerate(passages)]),
            (second, [(passage.second, number) for number, passage in enumerate(passages)]),
        ]


def similar_work(
    assignment: Assignment,
    marks: Sequence[Mark],
    pairs_of: Callable[[list[Document], list[Document]], list[Pair]] = similar_pairs,
) -> list[SimilarWork]:
    # The members of a group have one hand-in, which is no copy of itself.
    authors = list({id(mark.student.hand_in): mark for mark in reversed(marks)}.values())[::-1]
    found = []
    for index, exercise in enumerate(assignment.exercises):
        given = _starters(exercise)
        sources = ((mark.student, mark.parts[index].solution.source) for mark in authors)
        sides = [_side(student, source) for student, source in sources if source]
        rings = rings_of(pairs_of([side.document for side in sides], given))
        found += [SimilarWork(exercise.problem, ring, sides, given) for ring in rings]
    return sorted(found, key=lambda work: -work.ring.links[0].score)


def similar_csv(rings: Sequence[SimilarWork]) -> bytes:
    rows: list[list[Cell]] = [
        ["Problem", "Percent alike", "Student", "ID", "Other", "Other ID", "Set"]
    ]
    pairs = [(pair, n, work) for n, work in enumerate(rings, 1) for pair in work.ring.pairs]
    for pair, number, work in sorted(pairs, key=lambda each: -each[0].score):
        first, second = work.sides[pair.first].student, work.sides[pair.second].student
        who = first.name, first.id, second.name, second.id
        rows.append([work.problem.id, round(100 * pair.score), *who, number])
    return csv_bytes(rows)


def _starters(exercise: Exercise) -> list[Document]:
    kind = exercise.problem.kind
    ours = [Document(kind.starter(each) or "", each.name) for each in registry.languages()]
    return ours + [Document(source.content, source.language) for source in exercise.starters]


def _side(student: Student, source: Source) -> Side:
    files = {source.name: source.content, **dict(source.companions)}
    return Side(student, tuple(files), Document("\n".join(files.values()), source.language))
