"""The languages that the package's languages.yaml and the user's define."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from judge.languages.c.language import C
from judge.languages.defined.definition import read_definitions, user_file
from judge.languages.defined.language import Defined
from judge.languages.program import Language
from judge.languages.rust.language import Rust

_BY_EXTENSION: dict[str, type[Defined]] = {".c": C, ".rs": Rust}
"""Those whose sources we can read, however they are built."""


def defined_languages(taken: Iterable[Language]) -> Iterable[Defined]:
    """The package's, and the user's, which replace any of those with the same name."""
    names = frozenset(name for each in taken for name in (each.name, *each.aliases))
    found = _read(Path(__file__).parent / "defined" / "languages.yaml", 0, names)
    try:
        changed = (path := user_file()).stat().st_mtime_ns
    except OSError:
        return found.values()
    return (found | _read(path, changed, names)).values()


@cache
def _read(path: Path, _changed: int, taken: frozenset[str]) -> dict[str, Defined]:
    return {
        name: next(filter(None, map(_BY_EXTENSION.get, each.extensions)), Defined)(name, each)
        for name, each in read_definitions(path, taken).items()
    }
