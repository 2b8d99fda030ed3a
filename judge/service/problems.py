"""A server's problems, each given its secret seed, and the languages that they take."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.languages import registry
from judge.languages.program import Language
from judge.model.errors import did_you_mean
from judge.problem.fingerprint import fingerprint
from judge.problem.load import load_file
from judge.problem.problem import Problem
from judge.service.events import Change, Events
from judge.service.index import Index
from judge.service.refusals import NotFound


class ServedProblem(Struct, frozen=True):
    label: str
    """The short name by which users know it."""
    problem: Problem
    fingerprint: str
    seed: int
    """The server's secret, which is mixed into the problem's own."""
    cases: int = 0
    key: str = ""
    """Its id here, where the same problem may be set twice."""
    languages: tuple[str, ...] = ()
    """Those of the server's that it takes; all, if empty."""

    @property
    def id(self) -> str:
        return self.key or self.problem.id


def load_served(label: str, file: Path, seed: int) -> ServedProblem:
    problem = load_file(file)
    problem = replace(problem, seed=problem.seed ^ seed)
    return ServedProblem(label, problem, fingerprint(problem), seed)


class Problems(Index[str, ServedProblem]):
    """By id, in the order in which they are shown."""

    def __init__(self, entries: Sequence[ServedProblem], events: Events) -> None:
        super().__init__((entry.id, entry) for entry in entries)
        self._events = events

    def find(self, name: str) -> ServedProblem:
        """By id, label or alias, in any letter case."""
        entries = self.values()
        known = {alias.casefold(): e for e in entries for alias in e.problem.aliases}
        known |= {e.label.casefold(): e for e in entries} | {e.id.casefold(): e for e in entries}
        if name.casefold() in known:
            return known[name.casefold()]
        raise NotFound(f"there is no problem {name[:40]!r}{did_you_mean(name[:40], self)}")

    def reset(self, entries: Sequence[ServedProblem]) -> None:
        """Before anything is served."""
        self._items = {entry.id: entry for entry in entries}

    def put(self, entry: ServedProblem) -> None:
        self._items[entry.id] = entry
        self._events.announce(Change("problem", entry.id))


def offered_languages(names: Sequence[str]) -> list[Language]:
    """Those that are named or, if none is, those that are installed."""
    if names:
        return [registry.named(name) for name in dict.fromkeys(names)]
    return [each for each in registry.languages() if not registry.missing_toolchain(each.name)]


def starters(problem: Problem, languages: Sequence[Language]) -> dict[str, str]:
    """Starter code for each language in which the problem can be solved."""
    found = {language.name: problem.kind.starter(language) for language in languages}
    return {name: code for name, code in found.items() if code is not None}
