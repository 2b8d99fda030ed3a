"""Faulty copies of the reference to some test files: of each of its files, in Python or Java."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from judge.authoring.mutants import Mutant, diff_of, mutants_of
from judge.languages import registry
from judge.languages.registry import HOST_LANGUAGE
from judge.model.source import Source

# For a language of C's family. A change that does not compile is not counted.
_SWAPS = {
    "comparison": {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="},
    "operator": {
        "+": "-",
        "-": "+",
        "*": "+",
        "/": "*",
        "%": "/",
        "&&": "||",
        "||": "&&",
        "!": "",
        "+=": "-=",
        "-=": "+=",
        "*=": "+=",
        "++": "--",
        "--": "++",
        "min": "max",
        "max": "min",
    },
    "constant": {"true": "false", "false": "true"},
}
_TOKEN = re.compile(r"[\w.]*\d\.\w+|\w+|->|>>+=?|<<=?|[-+*/%<>=!&|]=|\+\+|--|&&|\|\||\S")
_GENERIC = re.compile(r"\b[A-Z]\w*\s*<[\w\s,.?<>\[\]]*>|^\s*(?:import|package)\b.*", re.M)
_CONDITION = re.compile(r"\bif\s*\(")
_STATEMENT = re.compile(
    r"(?m)^[ \t]+((?:[\w.\[\]]+\s*(?:[-+*/]?=|\()|break\b|continue\b)[^;{}\n]*;)"
)


def mutants_of_every_file(reference: Source, teachers: Collection[str]) -> Iterator[Mutant]:
    """`teachers` are the names of files that no student writes."""
    mutate = mutants_of if reference.language == HOST_LANGUAGE else _token_mutants
    yield from mutate(reference)
    for name, text in reference.companions:
        if name.rpartition("/")[2] in teachers or text == reference.content or not text.strip():
            continue
        for mutant in mutate(Source(name, text, reference.language)):
            files = dict(reference.companions) | {name: mutant.source.content}
            yield replace(
                mutant, source=replace(reference, companions=tuple(files.items())), file=name
            )


def _token_mutants(source: Source) -> list[Mutant]:
    code = registry.syntax_of(source.language).blanked(source.content)
    code = _GENERIC.sub(lambda found: re.sub(r"\S", " ", found[0]), code)
    mutants = []
    for kind, start, end, text in sorted(_changes(code), key=lambda change: change[1]):
        changed = replace(source, content=source.content[:start] + text + source.content[end:])
        mutants.append(
            Mutant(changed, code.count("\n", 0, start) + 1, kind, diff_of(source, changed))
        )
    return mutants


def _changes(code: str) -> Iterator[tuple[str, int, int, str]]:
    for token in _TOKEN.finditer(code):
        for kind, swaps in _SWAPS.items():
            if token[0] in swaps:
                yield kind, *token.span(), swaps[token[0]]
        if token[0].isdecimal():
            yield "constant", *token.span(), str(int(token[0]) + 1)
    for condition in _CONDITION.finditer(code):
        end, depth = condition.end(), 1
        while depth and end < len(code):
            depth, end = depth + {"(": 1, ")": -1}.get(code[end], 0), end + 1
        if "\n" not in code[condition.end() : end]:
            yield from (
                ("dropped condition", condition.end(), end - 1, t) for t in ("true", "false")
            )
    for statement in _STATEMENT.finditer(code):
        if not re.match(r"(?:if|for|while|switch|return|super|this)\s*\(", statement[1]):
            yield "dropped statement", *statement.span(1), ";"
