"""Regular expressions for the comments and strings of each language.

They run on a submission's text outside the sandbox, so each takes time in proportion to it: nothing
is tried twice, and what is never closed runs to the end. A full lexer promises no such thing.
"""


def _between(opening: str, closing: str, *, lines: bool, escapes: bool = True) -> str:
    stop = closing if lines else rf"{closing}|\n"
    step = r"\\[\s\S]|" * escapes + rf"(?!{stop})[\s\S]"
    return f"{opening}(?:{step})*+(?:{closing})?"


def _quoted(quote: str, *, lines: bool = False) -> str:
    return _between(quote, quote, lines=lines)


_COMMENTS = r"//[^\n]*|" + _between(r"/\*", r"\*/", lines=True, escapes=False)
# In C++ a quote may part digits, and in Rust it may begin a lifetime.
_CHARACTER = r"(?<!\d)'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,2})'"
_RAW_CPP = _between(r'R"(?P<fence>[^\s()\\]{0,16})\(', r'\)(?P=fence)"', lines=True, escapes=False)
_RAW_RUST = _between(r'\b[bc]?r(?P<fence>#{0,16})"', '"(?P=fence)', lines=True, escapes=False)
# Told from a division by what comes before it.
_REGEX = r"(?:[(,=:\[!&|?{};]|\breturn) {0,8}/(?![/*])(?:\\.|\[[^\]\n]*+\]?|[^/\n])*+/?"

QUOTED = "|".join(map(_quoted, "\"'"))
"""For a language that we know nothing of."""
PYTHON = "|".join([r"#[^\n]*", _quoted('"""', lines=True), _quoted("'''", lines=True), QUOTED])
C_FAMILY = "|".join([_COMMENTS, _RAW_CPP, _quoted('"""', lines=True), _quoted('"'), _CHARACTER])
"""C, C++ and Java."""
JAVASCRIPT = "|".join([_COMMENTS, _REGEX, _quoted("`", lines=True), QUOTED])
BY_EXTENSION = {
    ".c": C_FAMILY,
    ".rs": "|".join([_COMMENTS, _RAW_RUST, _quoted('"', lines=True), _CHARACTER]),
}
