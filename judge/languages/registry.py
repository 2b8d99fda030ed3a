"""The languages that the judge knows. Each is imported only when no earlier one will do."""

import posixpath
from collections.abc import Iterator

from judge.languages.program import Language
from judge.languages.python.language import Python
from judge.languages.scanning.syntax import Syntax
from judge.model.errors import InputError, JudgeError, did_you_mean

HOST_LANGUAGE = Python.name
"""The judge's own: always there, the default, and that of a problem's modules."""


def _each() -> Iterator[Language]:
    yield Python()

    from judge.languages.java.language import Java

    yield Java()

    from judge.languages.cpp.language import Cpp

    yield Cpp()

    from judge.languages.javascript.language import JavaScript

    yield JavaScript()

    from judge.languages.from_yaml import defined_languages

    yield from defined_languages(taken=(Python(), Java(), Cpp(), JavaScript()))


def languages() -> tuple[Language, ...]:
    return tuple(_each())


def named(name: str) -> Language:
    for language in _each():
        if name.casefold() in (language.name, *language.aliases):
            return language
    names = [language.name for language in languages()]
    raise InputError(
        f"unknown language '{name}'{did_you_mean(name, names)}; choose from {', '.join(names)}"
    )


def by_extension(file_name: str, headers: bool = False) -> Language | None:
    extension = posixpath.splitext(file_name)[1].casefold()
    for language in _each():
        if extension in language.extensions + language.syntax.header_endings * headers:
            return language
    return None


def syntax_of(name: str) -> Syntax:
    """Stored work may be in a language that is no longer defined."""
    return next((each.syntax for each in _each() if each.name == name), Syntax())


def toolchain_of(name: str) -> str:
    """Its name and version, for a key; or nothing, if it is missing."""
    try:
        return named(name).toolchain()
    except JudgeError:
        return ""


def missing_toolchain(name: str) -> str | None:
    """What to install, if the language cannot be used here."""
    try:
        named(name).toolchain()
    except JudgeError as error:
        return str(error)
    return None
