"""The languages that the judge knows."""

import posixpath

from judge.languages.program import Language
from judge.languages.python.language import Python
from judge.model.errors import InputError, did_you_mean


def languages() -> tuple[Language, ...]:
    return (Python(),)


def named(name: str) -> Language:
    for language in languages():
        if name.casefold() in (language.name, *language.aliases):
            return language
    names = [language.name for language in languages()]
    raise InputError(
        f"unknown language '{name}'{did_you_mean(name, names)}; choose from {', '.join(names)}"
    )


def by_extension(file_name: str) -> Language | None:
    extension = posixpath.splitext(file_name)[1].casefold()
    return next((each for each in languages() if extension in each.extensions), None)
