"""A solution with the other files that it needs, which its language finds by its own rules.

A test, an old draft or someone else's solution that merely lies beside it never comes along.
"""

import posixpath

from judge.languages import registry
from judge.languages.scanning.files import CodeFile, SourceTree
from judge.languages.scanning.project import Project
from judge.model.source import Source
from judge.submission.notebooks.notes import PROGRAM_ENDING
from judge.submission.target import Target
from judge.submission.units import names_used
from judge.suites.registry import framework_of


def project_of(main: CodeFile, folder: SourceTree, target: Target) -> Project:
    """Raises InputError if a file that it needs cannot be read, or could be either of two."""
    entry, name = target.kind.entry_point, posixpath.basename(_source_name(main))

    def text_of(file: CodeFile) -> str:
        if file.cells is None:
            return file.text
        from judge.submission.notebooks.cells import runnable

        return runnable(file.cells, entry or names_used(target.suite), is_main=file is main)

    project = Project(main, name, folder, entry, target.packages, text_of)
    if (suite := target.suite) and suite.language == main.language:
        framework_of(suite).follow(project, suite)
    registry.named(main.language).follow_imports(project)
    return project


def source_of(main: CodeFile, folder: SourceTree, target: Target) -> Source:
    project = project_of(main, folder, target)
    content = project.texts.pop(project.main_name)
    source = Source(
        _source_name(main), content, main.language, tuple(sorted(project.texts.items()))
    )
    return registry.named(main.language).assembled(source)


def _source_name(file: CodeFile) -> str:
    """The Python harness knows a notebook by its ending."""
    return file.path if file.cells is None else posixpath.splitext(file.path)[0] + PROGRAM_ENDING
