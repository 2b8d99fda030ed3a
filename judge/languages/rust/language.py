"""Rust."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.languages.compiling.builds import Build
from judge.languages.defined.language import Defined
from judge.languages.program import Task
from judge.languages.running.extras import Extras, extras_for
from judge.languages.rust import modules
from judge.languages.rust.syntax import SYNTAX
from judge.languages.scanning.project import Project
from judge.sandbox.launcher import Sandbox


class Rust(Defined):
    syntax = SYNTAX

    def follow_imports(self, project: Project) -> None:
        modules.follow(project)

    def _extras(self, task: Task) -> Extras:
        return extras_for(replace(task, sanitize=False))

    def _with_extras(self, command: list[str], extras: Extras) -> list[str]:
        # It links with the C compiler, which takes a source as well as an object.
        return [*command, *(f"-Clink-arg={name}" for name, _ in extras.files)]

    def _compile(
        self,
        sandbox: Sandbox,
        files: dict[str, str],
        command: Sequence[str],
        environment: dict[str, str],
    ) -> Build:
        built = super()._compile(sandbox, files, command, environment)
        if built.errors.startswith("error: linking with"):
            # Only the long form tells a linker that was killed from one that refused.
            verbose = [word for word in command if word != "--error-format=short"]
            return super()._compile(sandbox, files, verbose, environment)
        return built
