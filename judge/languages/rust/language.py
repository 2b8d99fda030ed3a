"""Rust."""

from judge.languages.defined.language import Defined
from judge.languages.rust import modules
from judge.languages.rust.syntax import SYNTAX
from judge.languages.scanning.project import Project


class Rust(Defined):
    syntax = SYNTAX

    def follow_imports(self, project: Project) -> None:
        modules.follow(project)
