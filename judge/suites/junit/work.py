"""One submission beside the tests: compiled with them, and given to a JVM."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from judge.languages.compiling import builds
from judge.languages.compiling.builds import Build
from judge.languages.compiling.diagnostics import compile_error
from judge.languages.java import jdk
from judge.languages.java.compiler import Javac
from judge.languages.java.syntax import SYNTAX
from judge.languages.program import CompileError, Task
from judge.languages.running.calls import greet
from judge.languages.running.hosted import setup_line
from judge.languages.sources import decode_source
from judge.model.source import Source
from judge.model.suite import ListedTest, Unit
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Process
from judge.suites.junit import jars
from judge.suites.junit.building import Complaint, Mended, mended, with_bare_assertions
from judge.suites.junit.members import in_package, package_of, replaced, types_in
from judge.suites.running import Shown

_EQUALS = re.compile(
    r"\bboolean\s+equals\s*\(\s*(?:final\s+)?(?:java\.lang\.)?Object\s+\w+\s*\)\s*\{"
)


def likeness(name: str, code: str, unit: Unit) -> tuple[bool, int]:
    is_declared = re.search(rf"\b(?:class|interface|enum|record)\s+{unit.last_name}\b", code)
    return posixpath.basename(name) == f"{unit.last_name}.java", int(bool(is_declared))


def role_of(name: str, text: str, units: Iterable[Unit]) -> Unit | None:
    code = SYNTAX.code_of(text)
    return max(units, key=lambda unit: likeness(name, code, unit)[::-1], default=None)


class Pairing:
    """With no source, the tests are alone."""

    def __init__(self, sandbox: Sandbox, source: Source | None, task: Task) -> None:
        assert task.suite
        self._sandbox, self._task, self._suite = sandbox, task, task.suite
        self._source = source or Source("", "", "java")
        texts = [file.text for file in task.suite.files]
        self._versions = jars.versions_used(texts)
        files = (*task.provided, *task.suite.data)
        found = jars.libraries_for(texts, files, task.suite.files[0].name)
        self.library = jars.classes_in(found)
        self._libraries = jars.with_drivers(sandbox, self._versions, found)
        self._provided = {
            posixpath.basename(file.name): decode_source(file.content, file.name)
            for file in task.provided
            if file.name.endswith(".java")
        }
        teachers = self._provided | task.suite.texts(hidden=True)
        self._own = self._own_files(teachers) if source else {}
        self.shown = Shown(Source("", "", "java", tuple((self._source.files | teachers).items())))

    def _own_files(self, teachers: dict[str, str]) -> dict[str, str]:
        source = self._source
        files = builds.staged(source, ".java")
        files = {n: text for n, text in files.items() if posixpath.basename(n) not in teachers}
        # An IDE adds a package, and a student who is given none leaves it out.
        written = package_of(source.content)
        role = role_of(source.name, source.content, self._suite.units)
        if role and (wanted := role.name.rpartition(".")[0]) != written:
            moved = {name: text for name, text in files.items() if package_of(text) == written}
            files |= {name: in_package(text, wanted) for name, text in moved.items()}
        return {name: _watched(text) for name, text in files.items()}

    def built(self, hidden: bool, keeps_tests: bool = False) -> Mended:
        """Raises CompileError if the submission itself does not compile."""
        own_names = self._suite.own_names
        teachers = {name: text for name, text in self._provided.items() if name not in own_names}
        built = mended(teachers | self._suite.texts(hidden), self._own, self._compile, keeps_tests)
        is_listing_at_fault = keeps_tests and built.complaints
        if built.build.errors and not is_listing_at_fault:
            raise compile_error(built.build.errors, self._source, SYNTAX)
        if any(name.startswith("java.") for name in built.build.files):
            raise CompileError("Java keeps the packages under 'java' for itself; rename yours")
        return built

    def misspelt_assertions(self, built: Mended) -> list[Complaint]:
        teachers = self._provided | self._suite.texts(hidden=True)
        bare = {name: with_bare_assertions(text) for name, text in teachers.items()}
        found = mended(bare, self._own, self._compile).complaints if built.complaints else []
        return [each for each in found if "cannot find symbol: method assert" in each.message]

    def compiled(self, teachers: dict[str, str]) -> Build:
        if (built := self._compile(teachers | self._own)).errors:
            raise compile_error(built.errors, self._source, SYNTAX)
        return built

    def _compile(self, files: dict[str, str]) -> Build:
        def make() -> Build:
            return self._sandbox.owned(Javac).using(self._libraries).compile(files)

        tools = jdk.fingerprint(jdk.find()), self._libraries.identity
        return builds.remembered(self._sandbox, (files, tools), make)

    def start(
        self, built: Build, tests: Sequence[ListedTest], secret: str, hidden: bool
    ) -> Process:
        wanted = [
            ".".join(filter(None, (package_of(file.text), name)))
            for file in self._suite.files
            if file.has_tests
            for name in types_in(file.text)
        ]
        classes = [n for top in wanted for n in built.files if n.partition("$")[0] == top]
        setup = setup_line(
            classes=built.files,
            file=self._source.file_name,
            secret=secret,
            drivers=[version.driver for version in self._versions],
            test_classes=[name for name in classes if not re.search(r"\$\d", name)],
            keys=[t.function + ("" if t.instance is None else f"#{t.instance}") for t in tests],
        )
        process = greet(self._sandbox.spawn(self._launch(hidden), self._task.limits), setup)
        process.reports_position = True
        return process

    def _launch(self, hidden: bool) -> Launch:
        """Our drivers share a package with the harness, and so must share its class path."""
        launch = self._sandbox.owned(jdk.Harness).launch(jdk.RUNNER, self._task.limits.memory)
        libraries = self._libraries
        data = (*self._task.provided, *self._suite.data_files(hidden))
        files = tuple(file for file in data if not file.name.endswith(".java"))
        launch = libraries.given_to(replace(launch, files=files))
        assert isinstance(launch.command, tuple)
        java, _, *flags, _, harness = launch.command
        class_path = ":".join(
            [harness, *libraries.installed, *(j.name for j in libraries.provided)]
        )
        # As under Maven and Gradle. Without -ea, a test written with `assert` passes anything.
        flags += ["-ea", "--add-opens=java.base/java.io=ALL-UNNAMED", "-cp", class_path]
        return replace(launch, command=(java, *flags, "judge.harness.TestRunner"))


def _watched(text: str) -> str:
    ends = (found.end() for found in _EQUALS.finditer(SYNTAX.blanked(text)))
    return replaced(text, {(end, end): "new judge.harness.Watch(this);" for end in ends})
