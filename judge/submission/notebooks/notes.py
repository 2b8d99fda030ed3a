"""What its author should know about how a notebook was made into a program.

The notes are comments in that program, so they go wherever it is stored or sent.
"""

import re

from judge.model.source import Source

PROGRAM_ENDING = ".ipynb.py"
_MARK = "# Note from the judge: "
_MOST_NOTES = 5


def note_line(note: str) -> str:
    return _MARK + note


def notebook_notes(source: Source) -> tuple[str, ...]:
    if not source.name.endswith(PROGRAM_ENDING):
        return ()
    notes = re.findall(rf"(?m)^{_MARK}(.{{1,300}})", source.content)[:_MOST_NOTES]
    return tuple(f"{source.file_name.removesuffix('.py')}: {note}" for note in notes)
