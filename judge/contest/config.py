"""contest.yaml"""

import re
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from judge.contest.scoring import Rules
from judge.contest.timing.notation import read_span
from judge.files import shape
from judge.files.times import read_datetime
from judge.files.yaml import Node, read_yaml
from judge.model.errors import InputError
from judge.problem.catalog import locate
from judge.service.service import Quotas
from judge.service.settings import ServerSettings, identifier

FILE_NAME = "contest.yaml"


class _Settings(ServerSettings, kw_only=True):
    format: Literal[1]
    problems: list[str]
    id: str | None = None
    start: str | None = None
    duration: str = "2h"
    freeze: str | None = None
    scoring: Literal["icpc", "ioi"] = "icpc"
    penalty: str = "20m"
    join_code: str | None = None


class Config(Struct, frozen=True):
    folder: Path
    id: str
    title: str
    problems: tuple[Path, ...]
    start: float | None
    duration: float
    freeze: float
    rules: Rules
    languages: tuple[str, ...]
    """Empty for all that this machine has."""
    join_code: str | None
    quotas: Quotas
    url: str | None
    """The address that teams are given, where it is not the one that the server listens on."""
    lines: dict[str, int]

    def place(self, key: str) -> str:
        return f"{self.folder / FILE_NAME}:{self.lines.get(key, 1)}"

    @property
    def warnings(self) -> list[str]:
        if self.freeze < self.duration:
            return []
        return [
            f"{self.place('freeze')}: the freeze is as long as the contest, so the scoreboard "
            "shows no result until the end; shorten it, or write 0 for none"
        ]


def load_config(folder: Path) -> Config:
    if folder.name == FILE_NAME:
        folder = folder.parent
    if not (folder / FILE_NAME).exists():
        raise InputError(f"{folder}: no {FILE_NAME} here; make one with 'judge contest init'")
    root = read_yaml(folder / FILE_NAME)
    spec = shape.convert(root, _Settings)
    duration = _read(root.at("duration"), read_span, spec.duration)
    freeze = _read(root.at("freeze"), read_span, spec.freeze or "0")
    penalty = _read(root.at("penalty"), read_span, spec.penalty)
    if duration <= 0:
        raise root.at("duration").error("the duration must be more than nothing, such as 2h")
    if penalty % 60:
        raise root.at("penalty").error("the penalty must be whole minutes, such as 20m")
    if spec.id is not None and identifier(spec.id) != spec.id:
        raise root.at("id").error("the id must be up to 36 letters, digits, '-' or '_'")
    name = folder.resolve().name
    return Config(
        folder=folder,
        id=spec.id or identifier(name) or "contest",
        title=spec.title or name,
        problems=_problems(spec.problems, root.at("problems"), folder),
        start=_read(root.at("start"), _start, spec.start) if spec.start else None,
        duration=duration,
        freeze=min(freeze, duration),
        rules=Rules(spec.scoring, int(penalty // 60)),
        languages=spec.language_names(root),
        join_code=(spec.join_code or "").strip() or None,
        quotas=spec.quotas,
        url=spec.checked_url(root),
        lines={key: node.key_line for key, node in shape.mapping(root, "the file").items()},
    )


def _read(node: Node, reader: Any, *arguments: object) -> Any:
    try:
        return reader(*arguments)
    except InputError as error:
        raise node.error(str(error)) from None


def _start(text: str) -> float:
    if not re.search(r"\d{4}", text):
        raise InputError("give the start with its date, as 2027-03-14 09:00, or use --start")
    return read_datetime(text).timestamp()


def _problems(names: list[str], node: Node, folder: Path) -> tuple[Path, ...]:
    if not names:
        raise node.error("list at least one problem, by its name or its folder")
    files: list[Path] = []
    for index, name in enumerate(names):
        near = (path for path in (folder / name, folder / "problems" / name) if path.exists())
        file = _read(node.at(index), locate, next(near, name)).resolve()
        if file in files:
            raise node.at(index).error(f"'{name}' is listed twice; remove one")
        files.append(file)
    return tuple(files)
