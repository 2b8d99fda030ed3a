"""An assignment as a course serves it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from judge.classroom.assignment.assignment import Assignment, load_assignment
from judge.classroom.marking.full_marks import why_impassable
from judge.files.text import read_bytes
from judge.files.yaml import SIZE_LIMIT
from judge.model.errors import InputError
from judge.problem.exercise import Exercise
from judge.problem.fingerprint import content_hash
from judge.service.judging.dispatch import JudgePool
from judge.service.problems import ServedProblem
from judge.service.refusals import NotFound


@dataclass(frozen=True)
class ServedAssignment:
    id: str
    assignment: Assignment
    entries: tuple[ServedProblem, ...]
    """One for each exercise."""
    digest: str
    """Of its file."""

    @property
    def title(self) -> str:
        return self.assignment.title

    def entry(self, name: str) -> ServedProblem:
        for entry in self.entries:
            if entry.problem.id == name:
                return entry
        raise NotFound(f"{self.title} has no problem {name[:40]!r}")

    def exercise(self, key: str) -> Exercise | None:
        """By an entry's id. None if that problem is no longer set."""
        both = zip(self.entries, self.assignment.exercises, strict=True)
        return next((exercise for entry, exercise in both if entry.id == key), None)


def load_served(id: str, name: str, unsafe: bool = False) -> ServedAssignment:
    assignment = load_assignment(name, unsafe)
    # No secret seed, so that the cases are those of `judge grade`. An upgrade outdates no mark.
    entries = tuple(
        ServedProblem(
            each.problem.id,
            each.problem,
            content_hash(each.problem),
            seed=0,
            key=f"{id}/{each.problem.id}",
            languages=each.languages,
        )
        for each in assignment.exercises
    )
    written = read_bytes(assignment.path, SIZE_LIMIT) if assignment.path else b""
    return ServedAssignment(id, assignment, entries, hashlib.sha256(written).hexdigest())


def verify(served: ServedAssignment, pool: JudgePool, known: Collection[str] = ()) -> None:
    """That full marks can be had. `known` are fingerprints that need no proof.

    It uses the pool's bench, so it is for one thread at a time.
    """
    for entry in served.entries:
        if entry.fingerprint in known:
            continue
        try:
            pool.bench.test_set(entry.problem)
        finally:
            pool.bench.reset()
        if fault := why_impassable(entry.problem, lambda job: pool.submit(job).result()):
            raise InputError(f"{fault}; 'judge verify' tells more")
