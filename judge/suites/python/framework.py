"""The judge's side of pytest, unittest and doctest."""

import hashlib
import posixpath
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from judge.files.cache import cached
from judge.languages.outcomes import limit_broken, read_report
from judge.languages.program import CompileError, Program, Task
from judge.languages.python import access
from judge.languages.running.calls import STARTUP_LIMITS, startup_fault
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.pasted import paste_hint
from judge.languages.scanning.project import Project
from judge.languages.sources import decode_source
from judge.model.errors import InputError, JudgeError
from judge.model.source import Source
from judge.model.suite import ListedTest, Suite, Unit, as_files
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch, Warmup
from judge.sandbox.process import Process
from judge.suites.framework import Brought, Helper, Listing, Survey, replaced_helpers
from judge.suites.python import cutting, layout, reading
from judge.suites.python.listing import listing_from
from judge.suites.python.survey import ALWAYS_THERE, survey
from judge.suites.running import Shown, SuiteProgram

_HARNESS = "judge.suites.python.inside.harness"


class Pytest:
    imports_packages = True
    intruders: tuple[str, ...] = layout.INTRUDERS
    what_tests_are = (
        "write functions named test_…, a unittest.TestCase, or docstrings with >>> examples"
    )

    def has_tests(self, path: Path) -> bool:
        with suppress(InputError):
            file = reading.PythonFile(path)
            return file.has_test_functions or file.is_doctest
        return False

    def survey(self, visible: Sequence[Path], hidden: Sequence[Path], brought: Brought) -> Survey:
        return survey(visible, hidden, brought)

    def toolchain(self, suite: Suite) -> str:
        return _toolchain()

    def debian_packages(self, suite: Suite) -> list[str]:
        return []

    def list_tests(self, sandbox: Sandbox, task: Task, reference: Source | None) -> Listing:
        assert task.suite
        work = _Work(sandbox, reference, task)
        replies = []
        with closing(work.start((), "", hidden=True)) as process:
            for file in (each.name for each in task.suite.files if each.has_tests):
                run = process.exchange(_line({"list": file}), STARTUP_LIMITS)
                if not run.reply.startswith(b"ok "):
                    broken = limit_broken(run, STARTUP_LIMITS)
                    cause = f"it {broken[1]}" if broken else startup_fault(run)
                    raise InputError(f"{file}: this test file cannot be loaded: {cause}")
                replies.append(run.reply[3:])
        return listing_from(replies, work.shown.code, has_reference=reference is not None)

    def without(self, text: str, lines: Collection[int]) -> str:
        return cutting.without(text, lines)

    def helpers(self, text: str) -> Iterable[Helper]:
        return cutting.helpers(text)

    def likeness(self, file: CodeFile, unit: Unit) -> tuple[bool, int]:
        return layout.likeness(file.place, file.code, unit)

    def follow(self, project: Project, suite: Suite) -> None:
        layout.follow_units(project, suite)

    def lacks(self, source: Source, suite: Suite) -> list[Unit]:
        files = layout.laid_out(source, suite, ())[0]
        return [unit for unit in suite.units if not layout.is_among(unit, files)]

    def interface(self, suite: Suite) -> list[str]:
        used = ((layout.path_of(unit), suite.visibly_used(unit)) for unit in suite.units)
        return [f"{path}: {', '.join(names)}".removesuffix(": ") for path, names in used]

    def starter(self, suite: Suite) -> str:
        is_homework = any(
            f"{u.name}.py" == posixpath.basename(suite.files[0].name) for u in suite.units
        )
        if suite.is_doctest and is_homework:
            return re.sub(r"\n{3,}", "\n\n\n", suite.files[0].visible_text or "").lstrip("\n")
        used = suite.visibly_used(suite.units[0]) if suite.units else ()
        return "\n\n".join(map(_stub, used))

    def warm_up(self, sandbox: Sandbox, task: Task) -> None:
        sandbox.server(_warmup(task))

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        assert task.suite
        work = _Work(sandbox, source, task)
        own = task.suite.own_names
        intruders = [n for n, _ in source.companions if n in layout.INTRUDERS and n not in own]
        program = SuiteProgram(
            task.suite,
            task.limits,
            lambda tests, secret: work.start(tests, secret, tests[0].hidden),
            work.shown,
            loads_files=True,
            notes=(
                *(f"{name} was left out: it would change the tests" for name in intruders),
                *replaced_helpers(source, task.suite),
            ),
            tricks=tuple(f"a {name} in the hand-in, which was left out" for name in intruders),
        )
        program.begin()
        return program


class _Work:
    """One submission beside the tests. With no source, the tests are alone."""

    def __init__(self, sandbox: Sandbox, source: Source | None, task: Task) -> None:
        assert task.suite
        self._sandbox, self._task, self._suite = sandbox, task, task.suite
        self._provided = {
            file.name: decode_source(file.content, file.name)
            for file in task.provided
            if file.name.endswith(".py")
        }
        texts = {} if task.suite.is_doctest else task.suite.texts(hidden=True)
        texts = self._provided | self._helpers(hidden=True) | texts
        self._own: dict[str, str] = {}
        self._main = ""
        if source:
            self._own, self._main = layout.laid_out(source, task.suite, texts)
        names = {self._main: source.file_name} if source and self._main else {}
        for copy, path in layout.copies_of(self._own, task.suite).items():
            if copy not in texts:
                self._own[copy], names[copy] = self._own[path], names.get(path, path)
        self.shown = Shown(Source("", "", "python", tuple((texts | self._own).items())), names)

    def _helpers(self, hidden: bool) -> dict[str, str]:
        texts = self._suite.texts(hidden)
        return {f.name: f.text for f in self._suite.files if not f.has_tests and f.name in texts}

    def start(self, tests: Sequence[ListedTest], secret: str, hidden: bool) -> Process:
        suite, task = self._suite, self._task
        texts = self._helpers(hidden) if suite.is_doctest else suite.texts(hidden)
        every = {file.name for file in suite.files}
        code = as_files((self._provided | texts | self._own).items())
        laid = {file.name: file for file in (*task.provided, *suite.data_files(hidden), *code)}
        folders = sorted({"", *map(posixpath.dirname, (*every, *self._provided))})
        units = [unit.name for unit in suite.units]
        setup = {
            "secret": secret,
            "tests": tests,
            "compiled": _compiled(self._sandbox, task, texts),
            "own_files": list(self._own),
            "main": self._main if len(units) == 1 and self._main in self._own else None,
            "provided": list(self._provided),
            "units": [*units, *(name.partition(".")[0] for name in units)],
            "path": folders,
            "trusted": self._trusted(),
            "doctests": self._doctests(hidden),
            "settings": suite.settings,
        }
        launch = replace(_launch(task), files=tuple(laid.values()))
        process = self._sandbox.spawn(launch, task.limits)
        try:
            self._greet(process, _line(setup))
        except BaseException:
            process.close()
            raise
        process.reports_position = True
        return process

    def _greet(self, process: Process, setup: bytes) -> None:
        run = process.exchange(setup, STARTUP_LIMITS)
        word, _, body = run.reply.partition(b" ")
        if word == b"syntax":
            report, frames = read_report(body, self.shown.code)
            hint = paste_hint(frames[0].text) if frames else ""
            names = self.shown.own_names
            frames = tuple(replace(each, file=names.get(each.file, each.file)) for each in frames)
            raise CompileError(f"{report.kind}: {report.message}{hint}", frames)
        if broken := limit_broken(run, STARTUP_LIMITS):
            raise CompileError(f"compiling it {broken[1]}")
        if word != b"ok":
            raise JudgeError(f"the harness did not start: {startup_fault(run)}")

    def _trusted(self) -> list[str]:
        """A teacher's `mock.ANY` is equal to everything too."""
        own = " ".join(self._own.values())
        has_its_own = "mock" in own and re.search(r"\bANY\b|Mock\b", own)
        is_used = any("mock" in file.text for file in self._suite.files)
        return ["unittest.mock"] if is_used and not has_its_own else []

    def _doctests(self, hidden: bool) -> tuple[dict[str, str], dict[str, str]] | None:
        suite = self._suite
        if not suite.is_doctest:
            return None
        texts, names = suite.texts(hidden), [unit.name for unit in suite.units]
        stems = {name: posixpath.basename(name).removesuffix(".py") for name in texts}
        return texts, {name: stem if stem in names else names[0] for name, stem in stems.items()}


def _packages(task: Task) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*ALWAYS_THERE[:2], *task.packages)))


def _warmup(task: Task) -> Warmup:
    packages = _packages(task)
    arguments = access.given_package(), ",".join(packages), *access.package_folders(packages)
    return Warmup(_HARNESS, arguments)


def _launch(task: Task) -> Launch:
    return Launch(access.policy(_packages(task)), _warmup(task))


def _compiled(sandbox: Sandbox, task: Task, texts: dict[str, str]) -> msgspec.Raw:
    """Made where none of a submission has run, and never unpacked outside the sandbox."""

    def make() -> bytes:
        with closing(sandbox.spawn(_launch(task), STARTUP_LIMITS)) as process:
            run = process.exchange(_line({"compile": texts}), STARTUP_LIMITS)
        if not run.reply.startswith(b"ok "):
            raise JudgeError(f"the tests could not be compiled: {startup_fault(run)}")
        return run.reply[3:].strip()

    key = hashlib.sha256(_line([_toolchain(), texts])).hexdigest()[:40]
    return msgspec.Raw(cached(f"programs/{key}", make))


@cache
def _toolchain() -> str:
    inside = sorted(Path(__file__).with_name("inside").glob("*.py"))
    ours = hashlib.sha256(b"".join(path.read_bytes() for path in inside)).hexdigest()
    return f"pytest {metadata.version('pytest')} on {sys.version} ({ours[:12]})"


def _stub(name: str) -> str:
    if name.isupper():
        return f"{name} = None\n"
    if name[0].isupper():
        base = "(Exception)" * name.endswith(("Error", "Exception"))
        return f"class {name}{base}:\n    pass\n"
    return f"def {name}(*args):\n    pass\n"


def _line(message: Any) -> bytes:
    return msgspec.json.encode(message) + b"\n"
