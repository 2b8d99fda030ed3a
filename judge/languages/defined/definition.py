"""Reading languages.yaml."""

import os
import re
import shlex
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.files import shape
from judge.files.yaml import Node, read_yaml
from judge.model.errors import did_you_mean

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
_PLACEHOLDERS = ("source", "program", "folder", "memory_mib", "crash_reporter")
_NAME = re.compile(r"[a-z][a-z0-9+#._-]{0,39}")
_EXTENSION = re.compile(r"\.[a-z0-9+_]{1,20}")

Command = str | list[str]


class Definition(Struct, frozen=True, kw_only=True):
    """docs/languages.md describes each key."""

    extensions: str | list[str]
    run: Command
    compile: Command = ""
    title: str = ""
    aliases: list[str] = []
    time_factor: Annotated[float, Meta(gt=0, le=100, title="above 0 and at most 100")] = 1.0
    footprint_mib: Annotated[int, Meta(ge=0, le=65536, title="from 0 to 65536")] = 0
    install: str = ""
    version: Command = ""
    home: Command = ""
    reads: list[str] = []
    environment: dict[str, str] = {}
    crash: str = ""
    out_of_memory: str = ""
    starter: str = ""
    greeter: str = ""


class _File(Struct):
    format: Literal[1]
    languages: dict[str, Definition] = {}


def words(command: Command) -> list[str]:
    return shlex.split(command.replace("\xa0", " ")) if isinstance(command, str) else command


def user_file() -> Path:
    if os.path.isabs(home := os.environ.get("XDG_CONFIG_HOME", "")):
        return Path(home, "judge", "languages.yaml")
    import platformdirs

    return platformdirs.user_config_path("judge") / "languages.yaml"


def read_definitions(path: Path, taken: Collection[str]) -> dict[str, Definition]:
    root = read_yaml(path)
    definitions = {}
    for name, definition in shape.convert(root, _File).languages.items():
        node = root.at("languages", name)
        for each in map(str.casefold, (name, *definition.aliases)):
            if not _NAME.fullmatch(each):
                raise node.key_error(f"{each[:50]!r} cannot name a language; use one short word")
            if each in taken or each in definitions:
                raise node.key_error(f"there is already a language '{each}'; choose another name")
        _check_commands(definition, node)
        _check_the_rest(definition, node)
        definitions[name.casefold()] = replace(
            definition,
            title=definition.title or name,
            aliases=[alias.casefold() for alias in definition.aliases],
            extensions=_extensions(definition, node.at("extensions")),
        )
    return definitions


def _extensions(definition: Definition, node: Node) -> list[str]:
    given = definition.extensions
    listed = re.findall(r"[^\s,]+", given) if isinstance(given, str) else given
    extensions = ["." + each.casefold().lstrip("*.") for each in listed]
    if not extensions or not all(map(_EXTENSION.fullmatch, extensions)):
        raise node.error("'extensions' must list the endings of its files, such as [.rb]")
    return extensions


def _check_commands(definition: Definition, node: Node) -> None:
    for key in ("run", "compile", "version", "home"):
        try:
            command = words(getattr(definition, key))
        except ValueError:
            raise node.at(key).error(f"a quotation mark in '{key}' is never closed") from None
        if key == "run" and not command:
            raise node.at(key).error("'run' is empty; give a command, such as: ruby {source}")
        if any("\0" in word for word in command):
            raise node.at(key).error(f"'{key}' holds a NUL character; remove it")
        if shell := {"&&", "||", "|", ";", "<", ">"}.intersection(command):
            raise node.at(key).error(f"no shell reads '{key}', so it cannot use '{shell.pop()}'")
        for name in PLACEHOLDER.findall(" ".join(command)):
            if name not in _PLACEHOLDERS:
                hint = did_you_mean(name, _PLACEHOLDERS) or f"; use {', '.join(_PLACEHOLDERS)}"
                raise node.at(key).error(f"unknown placeholder {{{name}}}{hint}")
    if not definition.compile and any("{program}" in word for word in words(definition.run)):
        raise node.at("run").error("nothing makes {program}; add 'compile', or run {source}")


def _check_the_rest(definition: Definition, node: Node) -> None:
    for key in ("crash", "out_of_memory"):
        try:
            re.compile(getattr(definition, key))
        except (re.error, OverflowError, RecursionError) as error:
            raise node.at(key).error(f"'{key}' is not a regular expression: {error}") from None
    for index, folder in enumerate(definition.reads):
        if not os.path.isabs(os.path.expanduser(folder)) or "\0" in folder:
            raise node.at("reads", index).error(f"give the whole path of {folder[:60]!r}")
    for name, value in definition.environment.items():
        if not name.isidentifier() or "\0" in value:
            raise node.at("environment", name).key_error(f"{name[:60]!r} cannot be a variable")
