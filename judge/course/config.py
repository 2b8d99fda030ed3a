"""course.yaml"""

import glob
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from judge.files import shape
from judge.files.yaml import Node, read_yaml
from judge.model.errors import InputError
from judge.service.service import Quotas
from judge.service.settings import ServerSettings, identifier

FILE_NAME = "course.yaml"


class _Settings(ServerSettings, kw_only=True):
    format: Literal[1]
    assignments: list[str] = field(default_factory=list)


class CourseConfig(Struct, frozen=True):
    folder: Path
    id: str
    title: str
    assignments: dict[str, str]
    """By id, what `judge grade` would be given."""
    languages: tuple[str, ...]
    quotas: Quotas
    url: str | None


def load_config(folder: Path) -> CourseConfig:
    if folder.name == FILE_NAME:
        folder = folder.parent
    if not (folder / FILE_NAME).exists():
        raise InputError(f"{folder}: no {FILE_NAME} here; make one with 'judge course init'")
    root = read_yaml(folder / FILE_NAME)
    spec, name = shape.convert(root, _Settings), folder.resolve().name
    return CourseConfig(
        folder,
        identifier(name) or "course",
        spec.title or name,
        _assignments(spec.assignments, root.at("assignments"), folder),
        spec.language_names(root),
        spec.quotas,
        spec.checked_url(root),
    )


def assignment_id(name: str) -> str:
    path = Path(name)
    return path.resolve().name if path.is_dir() else path.stem


def _assignments(names: list[str], node: Node, folder: Path) -> dict[str, str]:
    found: dict[str, str] = {}
    for index, name in enumerate(names):
        for path in _paths(name.replace("\\", "/").replace("\0", ""), folder):
            own = assignment_id(path)
            known = next((found[id] for id in found if id.casefold() == own.casefold()), None)
            if known is None:
                found[own] = path
            elif Path(known).resolve() != Path(path).resolve():
                raise node.at(index).error(f"two assignments are called {own!r}; rename {path}")
    return found


def _paths(name: str, folder: Path) -> list[str]:
    if "*" in name:
        return [str(folder / each) for each in sorted(glob.glob(name, root_dir=folder))]
    # A bare word that names no file may be a bundled problem.
    is_path = (folder / name).exists() or "/" in name or "." in name
    return [str(folder / name) if is_path else name]
