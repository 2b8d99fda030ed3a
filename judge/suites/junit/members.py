"""The imports, fields, methods and classes of a Java file, and edits to them that move no line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.languages.java.syntax import SYNTAX

TEST = re.compile(r"@(?:[\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b")
_PUNCTUATION = re.compile(r"[(){};=]")
_TYPE = re.compile(r"(?<!\.)\b(?:class|interface|enum|record)\s+(\w+)")
_PACKAGE = re.compile(r"\s*package\s+([\w.]+)\s*;")
_LINE_COMMENT = re.compile(r"[ \t]*//.*")
_DEEPEST = 20


class JavaMember(NamedTuple):
    name: str
    owners: tuple[str, ...]
    """The classes that it is in, outermost first."""
    start: int
    body: int | None
    """Where its opening brace is."""
    end: int
    heading: str
    """With strings, comments and all that is in brackets blanked."""

    @property
    def is_type(self) -> bool:
        return bool(_TYPE.search(self.heading))

    @property
    def is_test(self) -> bool:
        is_old_style = self.name.startswith("test") and "public" in self.heading
        return not self.is_type and (bool(TEST.search(self.heading)) or is_old_style)


def members_of(text: str) -> list[JavaMember]:
    """A class comes before what is in it."""
    code = SYNTAX.blanked(text)
    return list(_members(code, 0, len(code), ()))


def _members(code: str, start: int, stop: int, owners: tuple[str, ...]) -> Iterator[JavaMember]:
    brackets = braces = 0
    body, has_value = None, False
    for mark in _PUNCTUATION.finditer(code, start, stop):
        brackets += (mark[0] == "(") - (mark[0] == ")")
        braces += (mark[0] == "{") - (mark[0] == "}")
        if brackets:
            continue
        has_value = has_value or (mark[0] == "=" and not braces)
        if mark[0] == "{" and braces == 1 and not has_value:
            body = mark.start()
        if not braces and (mark[0] == ";" or (mark[0] == "}" and not has_value)):
            member = _member(code, start, body, mark.end(), owners)
            yield member
            if member.is_type and body is not None and len(owners) < _DEEPEST:
                yield from _members(code, body + 1, mark.start(), (*owners, member.name))
            start, body, has_value = mark.end(), None, False


def _member(
    code: str, start: int, body: int | None, end: int, owners: tuple[str, ...]
) -> JavaMember:
    heading = code[start : end if body is None else body]
    start += len(heading) - len(heading.lstrip())
    count = 1
    while count:
        heading, count = re.subn(r"\([^()]*\)", "\0", heading)
    heading = heading.partition("=")[0]
    declared = _TYPE.search(heading)
    words = re.findall(r"\w+", re.split(r"\bthrows\b", heading)[0])
    name = declared[1] if declared else words[-1] if words else ""
    return JavaMember(name, owners, start, body, end, heading)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def with_comments(text: str, member: JavaMember) -> tuple[int, int]:
    """Its span, with the comments above it and the one that ends its last line."""

    def past_comment(offset: int) -> int:
        found = _LINE_COMMENT.match(text, offset)
        return found.end() if found else offset

    code_before = SYNTAX.blanked(text[: member.start]).rstrip()
    return past_comment(len(code_before)), past_comment(member.end)


def replaced(text: str, edits: dict[tuple[int, int], str]) -> str:
    """An edit that lies inside another is dropped."""
    pieces, done = [], 0
    for (start, end), new in sorted(edits.items(), key=lambda edit: (edit[0][0], -edit[0][1])):
        if start >= done:
            lost = text.count("\n", start, end) - new.count("\n")
            pieces += [text[done:start], new, "\n" * lost]
            done = end
    return "".join([*pieces, text[done:]])


def package_of(text: str) -> str:
    found = _PACKAGE.match(SYNTAX.blanked(text))
    return found[1] if found else ""


def in_package(text: str, package: str) -> str:
    found = _PACKAGE.match(SYNTAX.blanked(text))
    start = text.rfind("package", 0, found.start(1)) if found else 0
    return replaced(
        text, {(start, found.end() if found else 0): f"package {package};" * bool(package)}
    )


def types_in(text: str) -> list[str]:
    return [each.name for each in members_of(text) if each.is_type and not each.owners]
