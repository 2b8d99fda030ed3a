"""How a language is written, as far as a scan needs to know."""

import re

from msgspec import Struct

from judge.languages.scanning.literals import QUOTED, SLASH_COMMENTS

SPACES = "[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]"
ZERO_WIDTH = "[\u00ad\u180e\u200b-\u200f\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
C_KEYWORDS = """break case char continue default do double else enum float for goto if int long
    return short sizeof struct switch typedef unsigned void while true false"""


class Syntax(Struct, frozen=True, kw_only=True):
    """The defaults, for a language that we know nothing of, are close to those of C++."""

    # Regular expressions, made with `literals`.
    comments: str = SLASH_COMMENTS
    strings: str = QUOTED
    string_prefix: str = ""
    other_literals: str = ""
    interpolated: str = ""
    """Matches at the opening quote of a string that holds code."""
    interpolation: str = ""
    """The code in such a string."""
    boilerplate: str = r"#\s*(?:include|pragma)[^\n]*|using\s+namespace\s+\w+"
    """What says nothing of who wrote a program, such as its imports."""

    # Words, with spaces between them.
    keywords: str = f"{C_KEYWORDS} auto bool catch class delete new nullptr template this throw try"
    decoration: str = "const constexpr static inline public private protected std"
    """Those that can be added, dropped or swapped without changing what a program does."""

    is_indented: bool = False
    """Whether indentation marks its blocks, and not braces."""
    needs_main: bool = True
    """Whether a file is a program only if it has a function `main`."""
    header_endings: tuple[str, ...] = ()

    @property
    def literals(self) -> str:
        """All that is not code."""
        return "|".join(filter(None, (self.comments, self.other_literals, self.strings)))

    def blanked(self, text: str) -> str:
        """With spaces in the place of its comments and strings."""
        return re.sub(self.literals, _spaces_for, text)

    def code_of(self, text: str) -> str:
        return self.blanked(plain(text))


def plain(text: str) -> str:
    """With the spaces and the invisible marks of pasted code read as the compilers read them."""
    return text if text.isascii() else re.sub(ZERO_WIDTH, "", re.sub(SPACES, " ", text))


def _spaces_for(found: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in found[0].split("\n"))
