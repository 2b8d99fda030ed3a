"""A contest's problems, with their letters."""

from string import ascii_uppercase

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


def _label(index: int) -> str:
    return (_label(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]
