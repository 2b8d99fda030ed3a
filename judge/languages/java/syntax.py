"""How Java is written."""

from judge.languages.scanning.literals import CHARACTER, quoted
from judge.languages.scanning.syntax import C_KEYWORDS, Syntax

SYNTAX = Syntax(
    strings="|".join([quoted('"' * 3, lines=True), quoted('"'), CHARACTER]),
    boilerplate=r"(?:import|package)\s[^;\n]*|@\w+",
    keywords=f"{C_KEYWORDS} boolean byte catch class extends instanceof new null this throw try",
    decoration="final static public private protected",
)
