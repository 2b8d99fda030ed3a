"""A contest's problems, with their letters."""

from collections.abc import Iterable, Mapping
from itertools import count
from string import ascii_uppercase

from msgspec.structs import replace

from judge.contest.config import FILE_NAME, Config
from judge.model.errors import InputError
from judge.service.problems import ServedProblem, load_served


def load_problems(config: Config, seed: int) -> list[ServedProblem]:
    entries = [load_served(_label(n), file, seed) for n, file in enumerate(config.problems)]
    ids = [entry.id.casefold() for entry in entries]
    if twice := next((each for each in ids if ids.count(each) > 1), None):
        raise InputError(
            f"{config.folder / FILE_NAME}: two problems are called '{twice}'; rename one's folder"
        )
    return entries


def relabelled(entries: Iterable[ServedProblem], known: Mapping[str, str]) -> list[ServedProblem]:
    """A label that teams know keeps its problem. A new problem gets one that none has had."""
    labels = {problem: label for label, problem in known.items()}
    unused = filter(lambda label: label not in known, map(_label, count()))
    entries = [replace(entry, label=labels.get(entry.id) or next(unused)) for entry in entries]
    return sorted(entries, key=lambda entry: (len(entry.label), entry.label))


def _label(index: int) -> str:
    return (_label(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]
