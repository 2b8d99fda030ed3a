"""Compiling tests against a submission, so that what it lacks costs only the tests that use it.

A method of the teacher's that does not compile is made to throw instead. A field, an import or a
heading that does not is removed, and whatever used it is found out in the next round.
"""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from judge.languages.compiling.builds import Build
from judge.languages.java.syntax import SYNTAX
from judge.suites.junit.members import TEST, JavaMember, line_at, members_of, replaced

_ERROR = re.compile(r"(?m)^(.+?):(\d+): error: (.*)")
_ROUNDS = 30
_THROW = "{ throw new judge.harness.Missing(%s); }"
_KEPT_ANNOTATIONS = re.compile(
    r'@(?:GradedTest|DisplayName|Order|Disabled|Ignore)\b(?:\s*\((?:"(?:[^"\\]|\\.)*"|[^()"])*\))?'
)


class Complaint(NamedTuple):
    file: str
    line: int
    message: str


class Mended(NamedTuple):
    build: Build
    """It has errors if the submission itself does not compile."""
    texts: dict[str, str]
    complaints: list[Complaint]
    """Those that were mended."""
    removed: list[tuple[JavaMember, str]]
    """Each with what to say of it."""


def mended(
    teachers: dict[str, str],
    own: dict[str, str],
    compile: Callable[[dict[str, str]], Build],
    keeps_tests: bool = False,
) -> Mended:
    """With `keeps_tests`, a test that must be removed leaves a plain one of its name."""
    state = Mended(Build(), dict(teachers), [], [])
    for _ in range(_ROUNDS):
        # The teacher's come first, so that a class that is there twice is the submission's error.
        built = compile(state.texts | own)
        found = [Complaint(f, int(line), said) for f, line, said in _ERROR.findall(built.errors)]
        if own_errors := [each for each in found if each.file not in teachers]:
            said = "".join("{}:{}: error: {}\n".format(*each) for each in own_errors)
            return state._replace(build=Build(errors=said))
        before = dict(state.texts)
        for file in dict.fromkeys(each.file for each in found):
            _mend(state, file, [each for each in found if each.file == file], keeps_tests)
        state.complaints.extend(found)
        if state.texts == before:
            break
    return state._replace(build=built)


def _mend(state: Mended, file: str, complaints: list[Complaint], keeps_tests: bool) -> None:
    text = state.texts[file]
    members = members_of(text)
    spans = [(line_at(text, m.start), line_at(text, m.end), m) for m in members]
    edits: dict[tuple[int, int], str] = {}
    for complaint in complaints:
        around = [m for first, last, m in spans if first <= complaint.line <= last]
        if not around or "duplicate class" in complaint.message:
            continue
        inner = [m for m in around if not m.is_type] or around[-1:]
        # Where members share a line, one that names what is missing is the likeliest.
        symbol = re.match(r"cannot find symbol: \w+ (\w+)", complaint.message)
        named = [m for m in inner if symbol and symbol[1] in text[m.start : m.end]]
        cause = _cause(complaint, symbol[1] if symbol else "", state)
        for member in named or inner:
            body = text[member.body : member.end] if member.body else ""
            is_in_body = member.body and line_at(text, member.body) <= complaint.line
            is_method = "\0" in member.heading and not member.is_type
            if member.body and is_in_body and is_method and not body.startswith(_THROW[:30]):
                edits.setdefault((member.body, member.end), _THROW % json.dumps(cause))
            elif (member.start, member.end) not in edits:
                state.removed.append((member, cause))
                is_kept = keeps_tests and not member.is_type and TEST.search(member.heading)
                edits[member.start, member.end] = _plain_test(text, member) if is_kept else ""
    state.texts[file] = replaced(text, edits)


def _cause(complaint: Complaint, symbol: str, state: Mended) -> str:
    earlier = (cause for member, cause in state.removed if member.name == symbol)
    message = re.sub(
        r"; location: (?:variable \w+ of type|class|interface) ", " in ", complaint.message
    )
    if " class " in message:
        message = re.sub(r" in [\w.]+$", "", message)
    said = (
        f"this test does not compile with your code: {message} ({complaint.file}:{complaint.line})"
    )
    return next(earlier, said)


def _plain_test(text: str, member: JavaMember) -> str:
    kept = " ".join(_KEPT_ANNOTATIONS.findall(text[member.start : member.body or member.end]))
    package = "org.junit.jupiter.api" if "org.junit.jupiter" in text else "org.junit"
    return f"{kept} @{package}.Test public void {member.name}() {{}}"


def with_bare_assertions(text: str) -> str:
    """javac may say nothing of a misspelt method, if its arguments name a class that is absent."""
    code, edits = SYNTAX.blanked(text), {}
    for call in re.finditer(r"(?<![\w.])assert[A-Z]\w*\s*\(", code):
        end, depth = call.end(), 1
        while depth and end < len(code):
            depth, end = depth + {"(": 1, ")": -1}.get(code[end], 0), end + 1
        if not re.match(r"\s*(?:\{|throws\b)", code[end : end + 100]):
            edits[call.end(), end - 1] = ""
    return replaced(text, edits)


def emptied(text: str, with_set_up: bool) -> str:
    """For listing tests without waiting for them."""
    edits = {}
    for member in members_of(text):
        is_set_up = with_set_up and re.search(r"@(?:Before|After)", member.heading)
        if member.body and not member.is_type and (TEST.search(member.heading) or is_set_up):
            edits[member.body, member.end] = (
                "{}" if "void" in member.heading else "{ return null; }"
            )
    return replaced(text, edits)
