"""A hash of all that a problem's cases and judgements depend on, and of nothing else."""

import hashlib
import posixpath
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from judge.model.source import Source
from judge.problem.problem import Problem
from judge.version import __version__

# Moving a problem, rewording it or adding a comment to its YAML changes no result.
_IRRELEVANT = {
    *("id", "path", "title", "aliases", "statement", "statement_folder", "submissions"),
    *("grids", "point", "place", "note", "description", "hint"),
}


def fingerprint(problem: Problem) -> str:
    essence = msgspec.json.encode([__version__, _generating_code(), _essence(problem)])
    return hashlib.sha256(essence).hexdigest()


@cache
def _generating_code() -> str:
    """Our own code that shapes cases, which a checkout can change without a new version."""
    here = Path(__file__).parent
    files = sorted([here / "rng.py", *here.glob("sampling/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _essence(value: Any) -> Any:
    if isinstance(value, Source):
        return posixpath.basename(value.name), value.digest
    if isinstance(value, Struct):
        kept = (name for name in value.__struct_fields__ if name not in _IRRELEVANT)
        return [_essence(getattr(value, name)) for name in kept]
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items()}
    return [_essence(item) for item in value] if isinstance(value, tuple) else value
