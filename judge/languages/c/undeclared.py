"""Mistakes that a missing include, or one that the judge supplied, may have hidden."""

import re

from judge.languages.c.syntax import CPP, C
from judge.model.judgement import Frame
from judge.model.source import Source

# C takes an undeclared function to return an int. GCC knows better for many, but not for these.
_NOT_INT = {
    "stdlib.h": "atof atol atoll strtod strtof strtol strtoll strtoul strtoull getenv bsearch",
    "string.h": "strtok strsep strerror",
    "time.h": "difftime localtime gmtime ctime",
}
# Names in namespace std that are also what people call their variables.
_LIKELY_VARIABLES = """
    array begin copy count data distance empty end equal fill find fixed hash index left list map
    max min move next pair prev queue rank ratio remove replace reverse right search set size sort
    stack string swap time unique vector
"""


def undeclared_calls(source: Source) -> tuple[str, ...]:
    """For C: notes on calls whose results may be garbage."""
    text = "\n".join(source.files.values())
    notes = []
    for header, names in _NOT_INT.items():
        calls = rf"\b({names.replace(' ', '|')})\s*+\("
        if header in text or not re.search(calls, text):
            continue
        code = C.blanked(text)
        declared = re.findall(
            rf"(?:\b(?:int|long|double|float|void)\s|(?:char|tm)\s*+\*)\s*+{calls}", code
        )
        notes += [
            f"{name}() is called without #include <{header}>, so C takes it to return an int, "
            "and its result may be wrong"
            for name in sorted(set(re.findall(calls, code)) - set(declared))
        ]
    return tuple(notes)


def free_name_hint(source: Source, frames: tuple[Frame, ...]) -> str:
    """For C++ that was given the whole library, and failed to compile at these frames."""
    for frame in frames[:1]:
        code = CPP.blanked("\n".join(source.files.values()))
        line = CPP.blanked(source.files[frame.file]).split("\n")[frame.line - 1][:1000]
        as_values = re.findall(
            r"(?<![\w.:])(?<!->)(\w++)(?!\s*+(?:[(\w:&*]|<\s*+[\w:]++\s*+[<>,]))", line
        )
        for name in (name for name in as_values if name in _LIKELY_VARIABLES.split()):
            declaration = (
                rf"(?:\b(?!return\b|else\b)\w++\s|[\w>][&*>]|[\w)],)[\s&*]*+{name}\s*+[=;,:)\[{{]"
            )
            if not re.search(declaration, code):
                return (
                    f"\nHint: '{name}' is not declared in this program, so it was taken for the "
                    "library's, which every solution is given. If it is a variable, declare it."
                )
    return ""
