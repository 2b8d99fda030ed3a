"""The contest's problems: given its secret seed, and tried before any team sees them."""

from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from string import ascii_uppercase
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.config import FILE_NAME, Config
from judge.engine.job import Job
from judge.engine.pool.work import Work
from judge.engine.workbench import Workbench
from judge.languages import registry
from judge.languages.program import Language
from judge.model.errors import InputError, JudgeError
from judge.model.judgement import Verdict
from judge.problem.fingerprint import fingerprint
from judge.problem.load import load_file
from judge.problem.problem import Problem

R = TypeVar("R")


class Judges(Protocol):
    """What a contest needs of a pool."""

    @property
    def size(self) -> int: ...

    @property
    def condition(self) -> object: ...

    @property
    def bench(self) -> Workbench: ...

    def submit(self, work: Work[R]) -> Future[R]: ...


class Entry(Struct, frozen=True):
    """A problem in its place in the contest."""

    label: str
    problem: Problem
    fingerprint: str
    cases: int = 0

    @property
    def id(self) -> str:
        return self.problem.id


def load_entry(label: str, file: Path, seed: int) -> Entry:
    problem = load_file(file)
    problem = replace(problem, seed=problem.seed ^ seed)
    return Entry(label, problem, fingerprint(problem))


def load_entries(config: Config, seed: int) -> list[Entry]:
    entries = [load_entry(_label(n), file, seed) for n, file in enumerate(config.problems)]
    ids = [entry.id.casefold() for entry in entries]
    if twice := next((each for each in ids if ids.count(each) > 1), None):
        raise InputError(
            f"{config.folder / FILE_NAME}: two problems are called '{twice}'; rename one's folder"
        )
    return entries


def _label(index: int) -> str:
    return (_label(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def verified(entries: Sequence[Entry], pool: Judges) -> list[Entry]:
    """Build and validate each test set, and see every reference pass it. This also warms the pool.

    It uses the pool's bench, so it is for one thread at a time.
    """
    deepest = max(len(entry.problem.references) for entry in entries)
    # One of each problem first, so that the test sets are built side by side.
    runs = [
        (entry.problem, pool.submit(Job(entry.problem, entry.problem.references[index])))
        for index in range(deepest)
        for entry in entries
        if index < len(entry.problem.references)
    ]
    for problem, run in runs:
        judgement = run.result()
        if judgement.verdict is Verdict.JE:
            raise JudgeError(judgement.message)
        if judgement.verdict is not Verdict.AC:
            where = f" on {judgement.failure.case}" if judgement.failure else ""
            raise InputError(
                f"{problem.path}: the reference {judgement.source} gets {judgement.verdict}"
                f"{where}: {judgement.message}; 'judge verify' tells more"
            )
    try:
        return [replace(e, cases=len(pool.bench.test_set(e.problem).cases)) for e in entries]
    finally:
        pool.bench.reset()


def offered_languages(config: Config) -> list[Language]:
    """Those that the contest names or, if it names none, those that are installed."""
    if config.languages:
        return [registry.named(name) for name in dict.fromkeys(config.languages)]
    return [each for each in registry.languages() if not registry.missing_toolchain(each.name)]


def starters(problem: Problem, languages: Sequence[Language]) -> dict[str, str]:
    """Starter code for each language in which the problem can be solved."""
    found = {language.name: problem.kind.starter(language) for language in languages}
    return {name: code for name, code in found.items() if code is not None}
