"""The languages that the package's languages.yaml and the user's define."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from judge.languages.c.language import C
from judge.languages.defined.definition import read_definitions, user_file
from judge.languages.defined.language import Defined
from judge.languages.go.language import Go
from judge.languages.kotlin.language import Kotlin
from judge.languages.program import Language
from judge.languages.pypy.language import PyPy
from judge.languages.rust.language import Rust

_OURS = Path(__file__).parent / "defined" / "languages.yaml"
_BY_EXTENSION: dict[str, type[Defined]] = {".c": C, ".rs": Rust}
"""Those whose sources we can read, however they are built."""
_PACKAGED: dict[str, type[Defined]] = {"pypy": PyPy, "go": Go}
"""These suit only the package's own definition of that name."""


def defined_languages(taken: Iterable[Language]) -> Iterable[Language]:
    """The package's, and the user's, which replace any of those with the same name."""
    names = frozenset(name for each in taken for name in (each.name, *each.aliases))
    found = _read(_OURS, 0, names)
    try:
        changed = (path := user_file()).stat().st_mtime_ns
    except OSError:
        return [*found.values(), Kotlin()]
    theirs = _read(path, changed, names)
    first = {name: each for name, each in found.items() if name not in _PACKAGED} | theirs
    # These yield their names and their endings to a language of the user's.
    last = [*(found[name] for name in _PACKAGED), Kotlin()]
    return [*first.values(), *(each for each in last if each.name not in theirs)]


@cache
def _read(path: Path, _changed: int, taken: frozenset[str]) -> dict[str, Defined]:
    languages = {}
    for name, each in read_definitions(path, taken).items():
        readable = next(filter(None, map(_BY_EXTENSION.get, each.extensions)), Defined)
        languages[name] = (_PACKAGED.get(name, readable) if path == _OURS else readable)(name, each)
    return languages
