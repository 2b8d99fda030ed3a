"""How Python is written."""

import keyword

from judge.languages.scanning.literals import QUOTED, quoted
from judge.languages.scanning.syntax import Syntax

SYNTAX = Syntax(
    comments=r"#[^\n]*",
    strings="|".join([quoted('"' * 3, lines=True), quoted("'" * 3, lines=True), QUOTED]),
    string_prefix="[rRbBfFuU]{0,2}",
    interpolated="(?<=[fF])|(?<=[fF][rR])",
    # Up to the colon that begins a format.
    interpolation=r"\{\{|\{(?:\[[^\]{}]*+|\([^){}]*+|[^{}:])*+",
    boilerplate=r"(?:from[ \t]+[\w.]+[ \t]+)?import[ \t]+(?:\([^()]*\)|[^\n;]*)",
    keywords=" ".join(keyword.kwlist),
    decoration="pass",
    is_indented=True,
    needs_main=False,
)
