"""Writes the autograder's zip, and reads its problem back.

A loaded problem already holds its programs and its cases, wherever their files were. So it travels
as a pickle, which only the wheel beside it reads: it is as much the teacher's as `setup.sh` is.
"""

import io
import pickle
import shutil
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct

from judge.exchange.gradescope import wheel
from judge.files import atomic
from judge.languages import registry
from judge.languages.registry import HOST_LANGUAGE
from judge.model.case import StoredFile
from judge.model.errors import InputError, JudgeError
from judge.problem.exercise import Exercise
from judge.problem.problem import Problem
from judge.suites.registry import framework_of

FORMAT = 2
_PICKLE = "problem.pickle"


class Autograder(Struct, frozen=True):
    exercises: tuple[Exercise, ...]
    """Each names its languages."""
    show_hidden_cases: bool = False


def write_autograder(exercises: Sequence[Exercise], out: Path, show_hidden_cases: bool) -> None:
    exercises = [replace(e, languages=e.languages or (e.usual_language,)) for e in exercises]
    problems = [exercise.problem for exercise in exercises]
    names = [HOST_LANGUAGE, *(name for exercise in exercises for name in exercise.languages)]
    for problem in problems:
        helpers = (*problem.validators, problem.checker, problem.interactor)
        programs = [*problem.references[:1], *(each.source for each in helpers if each)]
        names += [source.language for source in programs]
    needed = {name: registry.named(name).debian_packages for name in names}
    if unknown := [name for name, packages in needed.items() if not packages]:
        raise InputError(f"an autograder cannot install {unknown[0]}; use another language")
    system = [package for each in needed.values() for package in each]
    for suite in filter(None, (problem.suite for problem in problems)):
        system += framework_of(suite).debian_packages(suite)
    if out.is_dir():
        raise InputError(f"{out}: this is a folder; name a file, such as {out / 'autograder.zip'}")
    packer = _Packer(packed := io.BytesIO())
    packer.dump((FORMAT, Autograder(tuple(exercises), show_hidden_cases)))
    with atomic.replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
        for script in ("setup.sh", "run_autograder"):
            text = Path(__file__).with_name(script).read_bytes()
            archive.writestr(wheel.entry(script, 0o755), text)
        lists = {
            "apt-packages.txt": list(dict.fromkeys(system)),
            "requirements.txt": list(_distributions(problems)),
        }
        for name, lines in lists.items():
            archive.writestr(wheel.entry(name), "".join(f"{line}\n" for line in lines))
        archive.writestr(wheel.entry(wheel.FILE_NAME), wheel.own_wheel())
        archive.writestr(wheel.entry(_PICKLE, 0o600), packed.getvalue())
        for digest, path in packer.files.items():
            info = wheel.entry(f"cases/{digest}", 0o600)
            with open(path, "rb") as case, archive.open(info, "w", force_zip64=True) as copy:
                shutil.copyfileobj(case, copy)


def _distributions(problems: Sequence[Problem]) -> dict[str, None]:
    """What to install: the module `yaml` comes of PyYAML."""
    modules = [module for problem in problems for module in problem.packages]
    homes = packages_distributions() if modules else {}
    return dict.fromkeys(name for module in modules for name in homes.get(module, [module]))


def read_autograder(source: Path) -> Autograder:
    with (source / _PICKLE).open("rb") as file:
        version, autograder = _Unpacker(file, source).load()
    if version != FORMAT or not isinstance(autograder, Autograder):
        raise JudgeError(f"{source / _PICKLE}: made by another version of judge; export it again")
    return autograder


class _Packer(pickle.Pickler):
    """Notes the cases that are too large to be held in the problem itself."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, protocol=5)
        self.files: dict[str, str] = {}

    def persistent_id(self, value: Any) -> tuple[int, str] | None:
        if not isinstance(value, StoredFile):
            return None
        self.files[value.digest] = value.path
        return value.size, value.digest


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: BinaryIO, source: Path) -> None:
        super().__init__(file)
        self._cases = source / "cases"

    def persistent_load(self, identity: tuple[int, str]) -> StoredFile:
        size, digest = identity
        return StoredFile(str(self._cases / digest), size, digest)
