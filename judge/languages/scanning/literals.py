"""Parts from which each language makes the regular expressions for its comments and strings.

They run on a submission's text outside the sandbox, so each takes time in proportion to it: nothing
is tried twice, and what is never closed runs to the end. A full lexer promises no such thing.
"""


def between(opening: str, closing: str, *, lines: bool, escapes: bool = True) -> str:
    stop = closing if lines else rf"{closing}|\n"
    step = r"\\[\s\S]|" * escapes + rf"(?!{stop})[\s\S]"
    return f"{opening}(?:{step})*+(?:{closing})?"


def quoted(quote: str, *, lines: bool = False) -> str:
    return between(quote, quote, lines=lines)


SLASH_COMMENTS = r"//[^\n]*|" + between(r"/\*", r"\*/", lines=True, escapes=False)
QUOTED = "|".join(map(quoted, "\"'"))
CHARACTER = r"(?<!\d)'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,2})'"
"""Where a quote may also part digits, as in C++, or begin a lifetime, as in Rust."""
