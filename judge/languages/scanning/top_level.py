"""For a language whose files see each other with no import: those that declare what is used.

All of them are compiled, so another program that merely lies beside a source must stay out.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.outline import declares_class, has_main
from judge.languages.scanning.project import Project

Declared = dict[str, str]
"""For each declaration: what no other may repeat, and the word that calls for it."""


def follow(
    project: Project, near: Iterable[CodeFile], declared_in: Callable[[str], Declared]
) -> None:
    own = [file for file in near if file.language == project.main.language]
    offers = {file: declared_in(_outside_bodies(file.code)) for file in (project.main, *own)}
    taken = set(offers.pop(project.main))
    for _, user in project.files:
        in_strings = re.findall(r"\$(?:\w++|\{[^}\n]{0,500}+)", user.text)
        words = set(re.findall(r"\w+", " ".join((user.code, *in_strings))))
        for file, offer in list(offers.items()):
            names = words.intersection(offer.values())
            is_class = file.stem in names and declares_class(file.code, file.stem)
            is_program = has_main(file.code) and not is_class
            if names and not is_program and taken.isdisjoint(offer):
                taken.update(offers.pop(file))
                project.name_of(file)


def _outside_bodies(code: str) -> str:
    """Without what is in braces, or in parentheses within others."""

    def kept() -> Iterator[str]:
        braces = parentheses = 0
        for piece in re.findall(r"[^(){}]+|.", code):
            braces += piece == "{"
            parentheses += piece == "(" and not braces
            if not braces and parentheses < 2:
                yield piece
            parentheses -= piece == ")" and not braces and parentheses > 0
            braces -= piece == "}" and braces > 0

    return "".join(kept())
