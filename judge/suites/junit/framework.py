"""The judge's side of JUnit."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.languages.compiling import builds
from judge.languages.java import jdk
from judge.languages.java.syntax import SYNTAX
from judge.languages.outcomes import limit_broken
from judge.languages.program import Outcome, Program, Task
from judge.languages.running.calls import STARTUP_LIMITS, startup_fault
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.project import Project
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.model.suite import VISIBLE, ListedTest, Suite, Unit
from judge.sandbox.launcher import Sandbox
from judge.suites.framework import (
    Brought,
    Helper,
    Listing,
    Survey,
    is_named_as_test,
    replaced_helpers,
)
from judge.suites.junit import jars
from judge.suites.junit.building import Complaint, Mended, emptied
from judge.suites.junit.members import line_at, members_of, replaced, types_in, with_comments
from judge.suites.junit.survey import JavaFile, survey
from judge.suites.junit.work import Pairing, likeness, role_of
from judge.suites.running import PATCH, SuiteProgram

_FRAMEWORKS = ("org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "org.assertj.")
_OF_WHAT_IS_ABSENT = re.compile(
    r"cannot find symbol|package \S+ does not exist|static import only|does not override"
)


class _Found(Struct):
    key: str
    title: str
    is_left_out: bool
    weight: float | None = None
    visibility: str = VISIBLE


class _Reply(Struct):
    tests: list[_Found]
    faults: list[tuple[str, str]]


class JUnit:
    imports_packages = False
    intruders: tuple[str, ...] = ()
    what_tests_are = "import JUnit 4 or 5, and mark each test with @Test"

    def has_tests(self, path: Path) -> bool:
        with suppress(InputError):
            return JavaFile(path).has_tests
        return False

    def survey(self, visible: Sequence[Path], hidden: Sequence[Path], brought: Brought) -> Survey:
        return survey(visible, hidden, brought)

    def toolchain(self, suite: Suite) -> str:
        installed = sorted(path.name for path in Path(jars.SYSTEM_JARS).glob("junit*"))
        return builds.digest(jdk.fingerprint(jdk.find()), installed)

    def debian_packages(self, suite: Suite) -> list[str]:
        return jars.debian_packages([file.text for file in suite.files])

    def list_tests(self, sandbox: Sandbox, task: Task, reference: Source | None) -> Listing:
        assert task.suite
        if not jars.versions_used(file.text for file in task.suite.files):
            return Listing(())
        work = Pairing(sandbox, reference, task)
        built = work.built(hidden=True, keeps_tests=True)
        built.complaints.extend(work.misspelt_assertions(built))
        _require_sound(built, reference)
        hollow = {name: emptied(text, reference is None) for name, text in built.texts.items()}
        with closing(work.start(work.compiled(hollow), (), "", hidden=True)) as process:
            run = process.exchange(b"{}\n", STARTUP_LIMITS)
        if not run.reply.startswith(b"ok "):
            broken = limit_broken(run, STARTUP_LIMITS)
            cause = f"it {broken[1]}" if broken else startup_fault(run)
            raise InputError(f"{task.suite.files[0].name}: its tests cannot be listed: {cause}")
        reply = msgspec.json.decode(run.reply[3:], type=_Reply)
        for class_name, said in reply.faults:
            file = _place_of(class_name, "", task.suite)[0]
            fix = "correct it" if reference else "correct it, or give a 'reference' if it needs one"
            raise InputError(f"{file}: JUnit cannot run it: {' '.join(said.split())[:300]}; {fix}")
        has_several = len({test.key.partition("#")[0] for test in reply.tests}) > 1
        tests = [(_listed(test, task.suite, has_several), test.is_left_out) for test in reply.tests]
        left_out = tuple(test.name for test, is_left_out in tests if is_left_out)
        return Listing(tuple(test for test, is_left_out in tests if not is_left_out), left_out)

    def without(self, text: str, lines: Collection[int]) -> str:
        helpers = {(each.name, each.line) for each in self.helpers(text)}
        places = ((member, line_at(text, member.start)) for member in members_of(text))
        cut = (m for m, n in places if n in lines and (m.is_test or (m.name, n) in helpers))
        return replaced(text, {with_comments(text, member): "" for member in cut})

    def helpers(self, text: str) -> Iterable[Helper]:
        members = members_of(text)
        sharing = Counter(line_at(text, member.start) for member in members)
        for member in members:
            line, own = line_at(text, member.start), text[member.start : member.end]
            # An annotation, or a superclass, may have it called without its being named.
            is_plain = "@" not in member.heading and "," not in re.sub(r"<.*>", "", member.heading)
            is_hook = member.is_test or member.name in (
                "setUp",
                "tearDown",
                "suite",
                *member.owners,
            )
            if len(member.owners) == sharing[line] == 1 and is_plain and not is_hook:
                yield Helper(member.name, line, own)

    def likeness(self, file: CodeFile, unit: Unit) -> tuple[bool, int]:
        return likeness(file.name, file.code, unit)

    def follow(self, project: Project, suite: Suite) -> None:
        main, folder = project.main, project.folder
        role = role_of(main.name, main.text, suite.units)
        taken = {*types_in(main.text), *([role.last_name] if role else ())}
        taken |= {name for file in suite.files for name in types_in(file.text)}
        words = {word for file in suite.files for word in re.findall(r"\b[A-Z]\w*", file.text)}
        near = dict.fromkeys((*folder.sources(main.folder), *folder.everything()))
        files = (f for f in near if f.language == main.language and not is_named_as_test(f.stem))
        for file in sorted(files, key=lambda file: (file.stem not in words, -file.serial)):
            declared = set(types_in(file.text))
            if declared & words and not declared & taken:
                taken |= declared
                project.add(file.name, file)

    def lacks(self, source: Source, suite: Suite) -> list[Unit]:
        declared = {name for text in source.files.values() for name in types_in(text)}
        return [unit for unit in suite.units if unit.last_name not in declared]

    def interface(self, suite: Suite) -> list[str]:
        shown = " ".join(suite.texts(hidden=False).values())
        return [f"class {unit.name}" for unit in suite.units if unit.last_name in shown]

    def starter(self, suite: Suite) -> str:
        package, _, name = suite.units[0].name.rpartition(".") if suite.units else ("", "", "")
        heading = f"package {package};\n\n" * bool(package)
        return f"{heading}public class {name} {{\n}}\n" if name else ""

    def warm_up(self, sandbox: Sandbox, task: Task) -> None:
        sandbox.server(None)

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        suite = task.suite
        assert suite
        work = Pairing(sandbox, source, task)
        builds_ = {hidden: work.built(hidden) for hidden in {test.hidden for test in suite.tests}}
        refused = {}
        for test in suite.tests:
            built = builds_[test.hidden]
            if imposter := _imposter(built, work):
                said = f"your code has a class {imposter}, in place of JUnit's own; remove it"
                refused[test.name] = Outcome(Verdict.WA, message=said, tricks=(PATCH,))
            elif cause := _removal(test, built):
                refused[test.name] = Outcome(Verdict.RTE, message=cause, kind="missing")
        return SuiteProgram(
            suite,
            task.limits,
            lambda tests, secret: work.start(
                builds_[tests[0].hidden].build, tests, secret, tests[0].hidden
            ),
            work.shown,
            loads_files=False,
            refused=refused,
            notes=tuple(replaced_helpers(source, suite)),
        )


def _require_sound(built: Mended, reference: Source | None) -> None:
    """With no reference, the tests may lack only what a student would write."""
    removed = {member.name for member, _ in built.removed}
    takes_members = any("static" in m.heading and "import" in m.heading for m, _ in built.removed)

    def is_excused(complaint: Complaint) -> bool:
        own = re.match(r"cannot find symbol: (?:method|variable) ([a-z]\w*)", complaint.message)
        is_known = not own or own[1] in removed or takes_members
        return not reference and is_known and bool(_OF_WHAT_IS_ABSENT.search(complaint.message))

    for file, line, message in (each for each in built.complaints if not is_excused(each)):
        against = f" with the reference {reference.name}" if reference else ""
        raise InputError(f"{file}:{line}: this does not compile{against}: {message}; correct it")
    for member, _ in built.removed:
        if member.is_type and is_named_as_test(member.name):
            raise InputError(
                f"{member.name}.java: its tests cannot be listed without a solution; "
                "give one as 'reference' in a problem.yaml"
            )


def _listed(found: _Found, suite: Suite, has_several_classes: bool) -> ListedTest:
    class_name, _, method = found.key.partition("#")
    numbered = re.fullmatch(r"(\w+(?:\(.*\))?)#(\d+)", method)
    method, instance = (numbered[1], int(numbered[2])) if numbered else (method, None)
    file, line = _place_of(class_name, re.split(r"\W", method)[0], suite)
    owner = class_name.rpartition(".")[2].replace("$", ".")
    name = f"{owner}." * has_several_classes + method
    name += "" if instance is None else f"[{instance + 1}]"
    function = f"{class_name}#{method}"
    return ListedTest(
        file, function, instance, name, found.title, line, found.weight, found.visibility
    )


def _place_of(class_name: str, method: str, suite: Suite) -> tuple[str, int]:
    owners = tuple(class_name.rpartition(".")[2].split("$"))
    files = [file for file in suite.files if re.search(rf"\bclass\s+{owners[0]}\b", file.text)]
    file = (files or suite.files)[0]
    found = [each for each in members_of(file.text) if each.name == method and each.is_test]
    found.sort(key=lambda member: member.owners != owners)
    return file.name, line_at(file.text, found[0].start) if found else 0


def _removal(test: ListedTest, built: Mended) -> str | None:
    class_name, _, method = test.function.partition("#")
    path = (*class_name.rpartition(".")[2].split("$"), re.split(r"\W", method)[0])
    for member, cause in built.removed:
        own = (*member.owners, member.name)
        if path[: len(own)] == own and (member.is_type or member.is_test):
            return cause
    return None


def _imposter(built: Mended, work: Pairing) -> str | None:
    """A class in the tests' package hides one that they import with a `*`."""
    code = SYNTAX.blanked("\n".join(built.texts.values()))
    opened = re.findall(r"\bimport\s+((?:org\.(?:junit|hamcrest|assertj)|junit)[\w.]*)\.\*", code)
    teachers = {name for text in built.texts.values() for name in types_in(text)}
    for name in built.build.files:
        last = posixpath.splitext(name)[1][1:] or name
        is_hiding = any(f"{package}.{last}" in work.library for package in opened)
        is_hiding = is_hiding and last.startswith(("Assert", "Assum", "Matcher", "CoreM", "TestC"))
        is_replacing = name.startswith(_FRAMEWORKS)
        if (is_hiding or is_replacing or name.startswith("judge.harness.")) and (
            last.partition("$")[0] not in teachers
        ):
            return name
    return None
