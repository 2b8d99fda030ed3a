"""C."""

import re

from msgspec.structs import replace

from judge.languages.c import includes, syntax
from judge.languages.c.undeclared import undeclared_calls
from judge.languages.c.units import as_one_unit
from judge.languages.defined.language import Defined
from judge.languages.program import Task
from judge.languages.running.extras import Extras, extras_for
from judge.languages.running.native import NativeProgram
from judge.languages.scanning.project import Project
from judge.model.source import Source

_STRICT = ("-Werror=implicit-function-declaration", "-Werror=implicit-int", "-Werror=main")
_CALLS_VOID_MAIN = """
int main(int __c, char **__v) { ((void (*)(int, char **))void_main)(__c, __v); return 0; }
"""


class C(Defined):
    syntax = syntax.C
    family = "c"
    links_units = True

    def follow_imports(self, project: Project) -> None:
        includes.follow(project)

    def assembled(self, source: Source) -> Source:
        return as_one_unit(source)

    def _extras(self, task: Task) -> Extras:
        extras = extras_for(task)
        return extras._replace(flags=extras.flags + _STRICT * task.strict)

    def _with_extras(self, command: list[str], extras: Extras) -> list[str]:
        # A library serves only what comes before it.
        linked = (*extras.linked, "-lm") if extras.linked else ()
        return [*super()._with_extras(command, extras), *linked]

    def _finish(self, program: NativeProgram, source: Source, task: Task) -> None:
        program.advice = undeclared_calls(source)
        if task.sanitize:
            program.sanitized(self)

    def _as_built(self, source: Source, task: Task) -> Source:
        """Courses teach `void main`, which would exit with whatever was left in a register."""
        if task.strict:
            return source
        code = self.syntax.blanked(source.content)
        if not re.search(r"\bvoid\s++main\s*+\(", code) or re.search(r"\bint\s++main\b", code):
            return source

        def renamed(found: re.Match[str]) -> str:
            return "void_main" if code[found.start()] != " " else found[0]

        return replace(
            source, content=re.sub(r"\bmain\b", renamed, source.content) + _CALLS_VOID_MAIN
        )
