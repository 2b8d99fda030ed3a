"""How C and C++ are written."""

from msgspec.structs import replace

from judge.languages.scanning.literals import CHARACTER, between, quoted
from judge.languages.scanning.syntax import C_KEYWORDS, Syntax

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc", ".tpp")
_RAW = between(r'R"(?P<fence>[^\s()\\]{0,16})\(', r'\)(?P=fence)"', lines=True, escapes=False)

CPP = Syntax(strings="|".join([_RAW, quoted('"'), CHARACTER]), header_endings=HEADERS)
C = replace(CPP, keywords=f"{C_KEYWORDS} NULL bool", decoration="const static inline register")
