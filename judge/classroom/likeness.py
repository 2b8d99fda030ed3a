"""Similar work within a class."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.classroom.assignment import Assignment
from judge.classroom.intake import starters
from judge.classroom.marks import Mark
from judge.classroom.students import Student
from judge.files.table import Cell, csv_bytes
from judge.model.source import Source
from judge.problem.problem import Problem
from judge.similarity import Document, shared_passages, similar_pairs


@dataclass(frozen=True)
class Side:
    student: Student
    files: tuple[str, ...]
    document: Document


@dataclass(frozen=True)
class SimilarWork:
    problem: Problem
    first: Side
    second: Side
    score: float
    starters: Sequence[Document]

    def marked(self) -> list[tuple[Side, list[tuple[range, int]]]]:
        """Each side with its matching stretches, numbered alike on both."""
        passages = shared_passages(self.first.document, self.second.document, self.starters)
        return [
            (self.first, [(passage.first, number) for number, passage in enumerate(passages)]),
            (self.second, [(passage.second, number) for number, passage in enumerate(passages)]),
        ]


def similar_work(assignment: Assignment, marks: Sequence[Mark]) -> list[SimilarWork]:
    found = []
    for index, exercise in enumerate(assignment.exercises):
        given = [Document(source.content, source.language) for source in starters(exercise)]
        sources = ((mark.student, mark.parts[index].solution.source) for mark in marks)
        sides = [_side(student, source) for student, source in sources if source]
        found += [
            SimilarWork(exercise.problem, sides[pair.first], sides[pair.second], pair.score, given)
            for pair in similar_pairs((side.document for side in sides), given)
        ]
    return sorted(found, key=lambda work: -work.score)


def similar_csv(pairs: Sequence[SimilarWork]) -> bytes:
    rows: list[list[Cell]] = [["Problem", "Percent alike", "Student", "ID", "Other", "Other ID"]]
    for pair in pairs:
        first, second = pair.first.student, pair.second.student
        percent = round(100 * pair.score)
        rows.append([pair.problem.id, percent, first.name, first.id, second.name, second.id])
    return csv_bytes(rows)


def _side(student: Student, source: Source) -> Side:
    files = {source.name: source.content, **dict(source.companions)}
    return Side(student, tuple(files), Document("\n".join(files.values()), source.language))
