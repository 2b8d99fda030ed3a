"""PyPy, whose sources are read as Python's are."""

from judge.languages.defined.language import Defined
from judge.languages.python import imports
from judge.languages.python.syntax import SYNTAX
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.project import Project


class PyPy(Defined):
    syntax = SYNTAX
    family = "python"
    crash_frame = -1

    def toolchain(self) -> str:
        return super().toolchain().partition(" (")[0].replace("Python", "PyPy for Python")

    def follow_imports(self, project: Project) -> None:
        imports.follow(project)

    def package_root(self, file: CodeFile) -> str:
        return imports.package_root(file)
