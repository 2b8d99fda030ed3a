"""Holding a source to its problem's rules.

A source is parsed in the sandbox, where it can neither crash the judge nor hold it up. What comes
back is a list of what it uses (inside/uses.py), and none of it has been run.
"""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import closing
from importlib.util import find_spec

import msgspec
from msgspec import Struct

from judge.languages.compiling.diagnostics import frames_at
from judge.languages.outcomes import limit_broken
from judge.languages.program import CompileError, Language
from judge.languages.rules.inside.grammars import GRAMMARS
from judge.languages.rules.rule import Rule
from judge.model.errors import JudgeError
from judge.model.limits import GIB, MIB, Limits
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch, Policy, Warmup

_READER = "judge.languages.rules.inside.reader"
_LIMITS = Limits(time=20.0, memory=GIB, output=64 * MIB)
_BREACHES_SHOWN = 5


class _Use(Struct, array_like=True):
    sort: str
    name: str
    file: str
    line: int
    is_certain: bool


def require_kept(
    sandbox: Sandbox,
    language: Language,
    source: Source,
    rules: Sequence[Rule],
    exempt: Collection[str] = (),
) -> None:
    """Raises CompileError for a broken rule. `exempt` names the files that are the teacher's.

    Doubt goes to the student: it takes a certain use to break a rule, and a possible one keeps it.
    """
    grammar = "python" if language.family == "python" else language.name
    if grammar != "python" and grammar not in GRAMMARS:
        raise JudgeError(
            f"'forbid' and 'require' cannot be checked in {language.title}; remove them from the "
            "problem, or do not allow that language"
        )
    files = {
        name: text
        for name, text in source.files.items()
        if name == source.file_name or name not in exempt
    }
    uses = _uses(sandbox, grammar, files, source.file_name)
    is_whole = not any(use.sort == "unparsed" for use in uses)
    breaches, places = [], []
    for rule in rules:
        found = [use for use in uses if _is_use_of(rule, use)]
        if rule.required and is_whole and not found:
            breaches.append(f"this problem requires {rule.wording}, and the program does without")
        certain = [(use.file, use.line) for use in found if use.is_certain]
        if certain and not rule.required:
            places.append((*min(certain), "", 1))
            breaches.append(f"{places[-1][0]}:{places[-1][1]}: this problem forbids {rule.wording}")
    if breaches:
        raise CompileError("\n".join(breaches[:_BREACHES_SHOWN]), frames_at(places[:1], source))


def _is_use_of(rule: Rule, use: _Use) -> bool:
    if use.sort != rule.sort:
        return False
    if rule.sort in ("construct", "operator"):
        return use.name == rule.subject
    wanted, found = (re.split(r"::|[./]", name.rstrip("!")) for name in (rule.subject, use.name))
    if rule.sort == "import":
        # `*.HashMap` is a class whose package the source does not name.
        return found[: len(wanted)] == wanted or found == ["*", wanted[-1]]
    if not wanted[0]:
        return len(found) >= len(wanted) and found[1 - len(wanted) :] == wanted[1:]
    return found[-len(wanted) :] == wanted


def _uses(sandbox: Sandbox, language: str, files: dict[str, str], main: str) -> list[_Use]:
    request = msgspec.json.encode([files, main])
    with closing(sandbox.spawn(Launch(Policy(), _warmup(language)), _LIMITS)) as process:
        run = process.wait(_LIMITS, request)
    if limit_broken(run, _LIMITS) or run.reply == b"deep":
        raise CompileError(
            "it is too large, or nested too deeply, to be checked against this problem's rules"
        )
    if run.exit_status:
        reason = run.printed.decode(errors="replace").strip().rpartition("\n")[2]
        raise JudgeError(f"the rules could not be checked: {reason or f'status {run.exit_status}'}")
    return msgspec.json.decode(run.reply, type=list[_Use])


def _warmup(language: str) -> Warmup:
    folders = []
    for package in ("tree_sitter", f"tree_sitter_{language}") if language in GRAMMARS else ():
        if not (spec := find_spec(package)) or not spec.origin:
            name = package.replace("_", "-")
            raise JudgeError(f"rules need the package {name}; install it with 'pip install {name}'")
        folders.append(os.path.dirname(os.path.dirname(spec.origin)))
    return Warmup(_READER, (language, *folders))
