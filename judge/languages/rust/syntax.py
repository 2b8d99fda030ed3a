"""How Rust is written."""

from judge.languages.scanning.literals import CHARACTER, between, quoted
from judge.languages.scanning.syntax import Syntax

_RAW = between(r'\b[bc]?r(?P<fence>#{0,16})"', '"(?P=fence)', lines=True, escapes=False)

SYNTAX = Syntax(
    strings="|".join([_RAW, quoted('"', lines=True), CHARACTER]),
    boilerplate=r"use\s[^;\n]*|#!?\[[^\]\n]*\]?",
    keywords="""as break continue else enum false fn for if impl in let loop match return self
        struct true while bool char f64 i32 i64 u8 u32 u64 usize""",
    decoration="mut pub",
)
