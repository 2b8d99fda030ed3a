"""From a source to a program, in the same way for a submission and for a problem's own."""

from functools import partial

from msgspec.structs import replace

from judge.languages import registry
from judge.languages.program import Program, Task
from judge.languages.providing import with_provided
from judge.languages.running.invocation import ScriptTask
from judge.languages.running.streams import StreamProgram
from judge.languages.scanning.pasted import with_plain_spaces
from judge.model.errors import InputError
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.submission.notebooks.notes import notebook_notes
from judge.suites.registry import framework_of


def prepare(sandbox: Sandbox, source: Source, task: Task) -> Program:
    program = _prepare(sandbox, source, task)
    if isinstance(task, ScriptTask) and isinstance(program, StreamProgram):
        program.adopt(task)
        if not task.marks_prompts:
            program.marking = partial(prepare, sandbox, source, replace(task, marks_prompts=True))
    return program


def _prepare(sandbox: Sandbox, source: Source, task: Task) -> Program:
    language = registry.named(source.language)
    limits = replace(task.limits, time=task.limits.time * language.time_factor)
    source, task = as_compiled(source)[0], replace(task, limits=limits)
    if task.suite:
        if source.language != task.suite.language:
            title = registry.named(task.suite.language).title
            raise InputError(f"{source.name}: the tests are for {title}; write it in that language")
        return framework_of(task.suite).prepare(sandbox, source, task)
    if task.provided:
        source, data = with_provided(source, language, task.provided)
        task = replace(task, provided=data)
    if task.graders:
        from judge.languages.graders import with_grader

        source, task = with_grader(source, language, task)
    return language.prepare(sandbox, source, task)


def as_compiled(source: Source) -> tuple[Source, tuple[str, ...]]:
    """The source as its compiler is given it, and notes on how that is not what was written."""
    plain, notes = with_plain_spaces(source, registry.named(source.language).syntax)
    return plain, notes + notebook_notes(source)
