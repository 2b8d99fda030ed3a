"""A hash of all that a problem's cases and judgements depend on, and of nothing else."""

import hashlib
import os
import posixpath
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct

from judge.kinds.registry import to_json
from judge.model.source import ProvidedFile, Source
from judge.problem.problem import Problem
from judge.version import __version__

# Moving a problem, rewording it or adding a comment to its YAML changes no result.
_IRRELEVANT = {
    *("id", "path", "title", "aliases", "statement", "statement_folder", "submissions"),
    *("grids", "point", "place", "note", "description", "hint", "scores"),
}
# The folders of ours that shape no case and no verdict. Any other counts, a new one included.
_NO_BEARING = {
    *("__pycache__", "bundled", "cli", "web", "cluster", "classroom", "contest", "authoring"),
    *("course", "service", "reports", "similarity", "exchange"),
}


def fingerprint(problem: Problem) -> str:
    essence = to_json([__version__, own_code(), _essence(problem)])
    return hashlib.sha256(essence).hexdigest()


def content_hash(problem: Problem) -> str:
    """Of the problem alone, whichever version of the judge reads it.

    Courses store it, so a field that is added with a default must leave it as it was.
    """
    return hashlib.sha256(to_json(_essence(problem))).hexdigest()


@cache
def own_code() -> str:
    """A checkout can change it without a new version."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        inner[:] = sorted(name for name in inner if name not in _NO_BEARING)
        for name in sorted(name for name in names if not name.startswith(".")):
            with open(os.path.join(folder, name), "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()


def _essence(value: Any) -> Any:
    if isinstance(value, Source):
        return posixpath.basename(value.name), value.digest
    if isinstance(value, ProvidedFile):
        return value.name, hashlib.sha256(value.content).hexdigest()
    if isinstance(value, Struct):
        names, defaults = value.__struct_fields__, value.__struct_defaults__
        return _unusual(value, names, dict(zip(names[::-1], defaults[::-1], strict=False)))
    if hasattr(value, "_field_defaults"):
        return _unusual(value, value._fields, value._field_defaults)
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items()}
    return [_essence(item) for item in value] if isinstance(value, tuple) else value


def _unusual(record: Any, names: tuple[str, ...], defaults: dict[str, Any]) -> dict[str, Any]:
    """Its fields that matter, and are not at their default."""
    found = {}
    for name in sorted(set(names) - _IRRELEVANT):
        value, default = getattr(record, name), defaults.get(name, NODEFAULT)
        # msgspec keeps an empty list or dict as a factory of them.
        default = default.factory() if hasattr(default, "factory") else default
        if value != default or type(value) is not type(default):
            found[name] = _essence(value)
    return found
