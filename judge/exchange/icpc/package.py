"""What a package says about itself, in either the legacy format or that of 2025-09."""

import configparser
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from judge.exchange.draft import Settings
from judge.exchange.package_folder import PackageFolder
from judge.files.text import read_text
from judge.files.yaml import SIZE_LIMIT, parse_yaml
from judge.model.errors import InputError
from judge.values.reading import read_untyped

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_GROUP_FILES = ("testdata.yaml", "test_group.yaml")


class Package(PackageFolder):
    def __init__(self, files: PackageFolder) -> None:
        super().__init__(folder := files.folder, name := files.name)
        self.notes = files.notes
        self.settings = self.read_settings(folder / "problem.yaml")
        if "format" in self.settings and "title" in self.settings:
            raise InputError(f"{name}: this is already one of our problems; use it as it is")
        version = str(self.settings.get("problem_format_version") or "legacy")
        if version not in _LEGACY + _CURRENT:
            raise InputError(
                f"{name}/problem.yaml: unknown problem_format_version {version!r}; "
                "legacy and 2025-09 can be read"
            )
        self.legacy = version in _LEGACY
        self.kinds = {*words(self.settings.get("type")), *words(self.settings.get("validation"))}
        for kind in self.kinds & {"multi-pass", "submit-answer"}:
            raise InputError(f"{name}/problem.yaml: a {kind} problem cannot be judged here")

    def read_settings(self, path: Path) -> Settings:
        text = read_text(path, SIZE_LIMIT) if self.holds(path) else ""
        if not re.sub(r"(?m)^\s*(#.*|---)?$", "", text).strip():
            return {}
        node = parse_yaml(self.with_constants(text), f"{self.name}/{self.shown(path)}")
        if not isinstance(settings := read_untyped(node), dict):
            raise node.error("this file must hold keys and values")
        return settings

    def with_constants(self, text: str) -> str:
        def value(found: re.Match[str]) -> str:
            constant = section(getattr(self, "settings", {}), "constants").get(found[1], found[0])
            return str(
                constant.get(found[2] or "value", found[0])
                if isinstance(constant, dict)
                else constant
            )

        return re.sub(r"\{\{(\w+)(?:\.(\w+))?\}\}", value, text)

    def own_settings(self, folder: Path) -> Settings:
        """A test group's."""
        return {k: v for n in _GROUP_FILES for k, v in self.read_settings(folder / n).items()}

    def group_settings(self, folder: Path) -> Settings:
        """A test group's own settings, over those that it inherits."""
        if folder != self.folder / "data":
            return self.group_settings(folder.parent) | self.own_settings(folder)
        # The earliest packages gave these for the whole problem.
        grading = section(self.settings, "grading")
        early: Settings = {key: grading[key] for key in ("accept_score", "range") if key in grading}
        early |= {"on_reject": "continue"} if grading.get("on_reject") == "grade" else {}
        return early | self.own_settings(folder)

    def inputs_under(self, folder: Path) -> list[Path]:
        files = self.files_under(folder) if self.holds(folder) else ()
        return [file for file in files if file.suffix == ".in"]

    def limit(self, *keys: str) -> float | None:
        value = section(self.settings, "limits", *keys[:-1]).get(keys[-1])
        if value is not None and (not isinstance(value, int | float) or value <= 0):
            raise InputError(f"{self.name}/problem.yaml: '{keys[-1]}' must be a positive number")
        return value

    def stated_time_limit(self) -> float | None:
        """From problem.yaml, or from the files in which DOMjudge keeps it."""
        if seconds := self.limit("time_limit"):
            return seconds
        for name, start in ((".timelimit", "timelimit="), ("domjudge-problem.ini", "")):
            if self.holds(path := self.folder / name):
                with suppress(ValueError, KeyError, configparser.Error):
                    parser = configparser.ConfigParser(interpolation=None, strict=False)
                    parser.read_string(f"[all]\n{start}{read_text(path, SIZE_LIMIT)}")
                    return float(parser["all"]["timelimit"].strip("'\"")) or None
        return None


def section(settings: Settings, *keys: str) -> Settings:
    for key in keys:
        settings = found if isinstance(found := settings.get(key), dict) else {}
    return settings


def words(value: Any) -> list[str]:
    """Flags, which the legacy format writes as one string and the current one as a list."""
    if isinstance(value, dict):
        return words(value.get("flags"))
    if isinstance(value, list):
        return [str(each) for each in value]
    with suppress(ValueError):
        return shlex.split(str(value or ""))
    return str(value).split()
