"""How JavaScript is written."""

from judge.languages.scanning.literals import QUOTED, quoted
from judge.languages.scanning.syntax import Syntax

# Told from a division by what comes before it.
_REGEX = r"(?:(?<=[(,=:\[!&|?{};])|(?<=\breturn)) {0,8}/(?![/*])(?:\\.|\[[^\]\n]*+\]?|[^/\n])*+/?"

SYNTAX = Syntax(
    strings="|".join([quoted("`", lines=True), QUOTED]),
    other_literals=_REGEX,
    interpolated="`",
    interpolation=r"\$\{[^{}]*+",
    boilerplate=r"import\s[^;\n]*",
    keywords="""break case catch class continue default do else false for function if in new null
        of return switch this throw true try typeof undefined while""",
    decoration="const let var static",
    needs_main=False,
)
