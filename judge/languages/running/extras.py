"""What a task adds to the build of a C or C++ program."""

from typing import NamedTuple

from judge.languages.program import Task
from judge.languages.running import prompts, sanitizers
from judge.languages.running.invocation import marks_prompts


class Extras(NamedTuple):
    flags: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    """The name and the text of each further unit to link in."""


def extras_for(task: Task) -> Extras:
    files = [(prompts.MARKER, prompts.marker_source())] if marks_prompts(task) else []
    files += [(sanitizers.HOOKS, sanitizers.hooks_source())] if task.sanitize else []
    return Extras(sanitizers.FLAGS if task.sanitize else (), tuple(files))
