"""A student's own files against an assignment: which of them solves which problem."""

import os
import posixpath
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.classroom.intake.attempts import Attempt
from judge.classroom.intake.solutions import Solution, solutions_in
from judge.files.text import read_bytes
from judge.languages.sources import printable
from judge.model.errors import InputError
from judge.model.source import Source
from judge.problem.exercise import Exercise
from judge.submission.listing import listing
from judge.submission.opening import MAX_ENTRIES, Opener, Upload
from judge.submission.picking import read_solution


def solutions_at(path: Path, exercises: Sequence[Exercise]) -> list[Solution]:
    """One for each exercise, picked from a folder or a zip as `grade` would."""
    with listing(path, most=MAX_ENTRIES) as items:
        files = Opener().open(
            Upload("/".join(item.parts), item.read) for item in items if item.read
        )
    given = {starter.content for exercise in exercises for starter in exercise.starters}
    return solutions_in([Attempt(files)], [exercise.target for exercise in exercises], given)


def sources_at(
    path: str, exercises: Sequence[Exercise], language: str | None
) -> list[Source | InputError | None]:
    """One for each exercise; None for one that it does not attempt."""
    shown, found = printable(path), list[Source | InputError | None]()
    if os.path.isdir(path) or path.lower().endswith(".zip"):
        for solution in solutions_at(Path(path), exercises):
            source = solution.source
            named = source and replace(source, name=posixpath.join(shown, source.name))
            found.append(InputError(f"{shown}: {solution.doubt}") if solution.doubt else named)
        return found
    for exercise, is_meant in zip(exercises, _meant_by(path, exercises), strict=True):
        found.append(
            _allowed(read_solution(path, exercise.target, language), exercise) if is_meant else None
        )
    return found


def _meant_by(path: str, exercises: Sequence[Exercise]) -> list[bool]:
    if len(exercises) == 1:
        return [True]
    # With its folder, whose name may be the problem's.
    name = "/".join(Path(os.path.abspath(path)).parts[1:][-2:])
    read_bytes(Path(path), 1 << 24)
    files = Opener().open([Upload(name, partial(read_bytes, Path(path)))])
    targets = [exercise.problem.target for exercise in exercises]
    meant = [each.source is not None for each in solutions_in([Attempt(files)], targets)]
    if not any(meant):
        names = " or ".join(exercise.problem.id for exercise in exercises)
        raise InputError(
            f"{printable(path)}: it is not clear which problem this solves; define what the "
            f"problem asks for, or put {names} in its name"
        )
    return meant


def _allowed(source: Source, exercise: Exercise) -> Source | InputError:
    if source.language in (exercise.languages or [source.language]):
        return source
    return InputError(
        f"{source.name} is in {source.language}; use {' or '.join(exercise.languages)}"
    )
