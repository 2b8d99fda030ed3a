"""Laying a teacher's files over a submission."""

import posixpath

from msgspec.structs import replace

from judge.languages import registry
from judge.languages.program import Language
from judge.languages.sources import decode_source
from judge.model.source import ProvidedFile, Source


def with_provided(
    source: Source, language: Language, provided: tuple[ProvidedFile, ...]
) -> tuple[Source, tuple[ProvidedFile, ...]]:
    """The source with the code that it can use among its companions, and the other files."""
    companions, rest = dict(source.companions), []
    for file in provided:
        its_language = registry.by_extension(file.name, headers=True)
        if its_language is None or its_language.family != language.family:
            rest.append(file)
        elif file.name != source.file_name:
            text = decode_source(file.content, file.name)
            copies = [name for name in companions if _is_copy(name, file.name)]
            companions |= dict.fromkeys(copies or [file.name], text)
    whole = replace(source, companions=tuple(sorted(companions.items())))
    return language.assembled(whole), tuple(rest)


def _is_copy(name: str, provided: str) -> bool:
    """A hand-in often has it without its folder."""
    return name in (provided, posixpath.basename(provided)) and name != "__init__.py"
