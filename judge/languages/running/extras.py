"""What a task adds to the build of a C or C++ program."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.languages.program import Task
from judge.languages.running import prompts, sanitizers
from judge.languages.running.invocation import marks_prompts

_READS_WIDE = re.compile(r"\b(?:v?f?wscanf|wcin|f?getw(?:s|c|char))\b")


class Extras(NamedTuple):
    flags: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    """The name and the text of each further unit to link in."""
    linked: tuple[str, ...] = ()
    """Those that are among the source's own files."""

    def suiting(self, texts: Iterable[str]) -> "Extras":
        """The stream that marks prompts cannot be read as wide characters."""
        if not (self.files and any(map(_READS_WIDE.search, texts))):
            return self
        return self._replace(files=tuple(each for each in self.files if each[0] != prompts.MARKER))


def extras_for(task: Task) -> Extras:
    files = [(prompts.MARKER, prompts.marker_source())] if marks_prompts(task) else []
    files += [(sanitizers.HOOKS, sanitizers.hooks_source())] if task.sanitize else []
    return Extras(sanitizers.FLAGS if task.sanitize else (), tuple(files), task.linked)
