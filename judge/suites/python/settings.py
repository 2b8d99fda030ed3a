"""The teacher's settings for pytest, as far as they decide which tests there are, or who passes."""

import configparser
import re
import shlex
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from judge.files.text import read_bytes
from judge.languages.sources import SOURCE_LIMIT, decode_source
from judge.model.errors import InputError

# In the order in which pytest looks for them.
_SECTIONS = {
    "pytest.toml": "pytest",
    "pytest.ini": "pytest",
    ".pytest.ini": "pytest",
    "pyproject.toml": "tool.pytest",
    "tox.ini": "pytest",
    "setup.cfg": "tool:pytest",
}
_WORDS = ("python_functions", "python_classes", "pythonpath", "doctest_optionflags")
_UNREAD = ("usefixtures", "timeout", "env")
_CHOOSING = re.compile(r"(?<![\w-])(-[kmW]|--deselect|--doctest-modules|--cov-fail-under)\b")


class Settings(NamedTuple):
    path: Path | None = None
    values: dict[str, list[str]] = {}  # noqa: RUF012 - never changed
    cautions: tuple[str, ...] = ()

    @property
    def import_folders(self) -> list[Path]:
        folders = self.values.get("pythonpath", ())
        return [self.path.parent / each for each in folders] if self.path else []


def settings_for(folder: Path, root: Path) -> Settings:
    for each in (folder, *folder.parents):
        for name in _SECTIONS if each.is_relative_to(root) else ():
            if (each / name).is_file() and (settings := _read(each / name)):
                return settings
    return Settings()


def _read(path: Path) -> Settings | None:
    text = decode_source(read_bytes(path, SOURCE_LIMIT), str(path))
    if "pytest" not in text:
        return None
    try:
        if not (table := _table(text, path)):
            return None
        values = {key: _listed(table[key], shlex.split) for key in _WORDS if key in table}
        if filters := table.get("filterwarnings"):
            values["filterwarnings"] = _listed(filters, str.splitlines)
    except (configparser.Error, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"{path}: pytest's settings cannot be read: {reason}; correct it"
        ) from None
    unread = [key for key in _UNREAD if key in table] + _CHOOSING.findall(str(table.get("addopts")))
    said = f"{path.name} has settings that are not followed: {', '.join(unread)}"
    return Settings(path, values, (said,) * bool(unread))


def _table(text: str, path: Path) -> dict[str, Any]:
    section = _SECTIONS[path.name]
    if path.suffix != ".toml":
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(text, path.name)
        return dict(parser[section]) if section in parser else {}
    table: Any = tomllib.loads(text)
    for key in section.split("."):
        table = table.get(key) if isinstance(table, dict) else None
    table = table.get("ini_options", table) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}


def _listed(value: object, split: Callable[[str], list[str]]) -> list[str]:
    items = value if isinstance(value, list) else split(str(value))
    return [text for item in items if (text := str(item).strip())]
