"""Kotlin, for standard input. Its classes are run as Java's are."""

import os
import re
import zipfile
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import STEM, Build
from judge.languages.compiling.diagnostics import compile_error
from judge.languages.java import jdk
from judge.languages.java.language import main_classes
from judge.languages.java.syntax import SYNTAX
from judge.languages.program import CompileError, Language, Program, Task
from judge.languages.running.hosted import HostedScript, setup_line, stack_size
from judge.languages.scanning import top_level
from judge.languages.scanning.files import is_within
from judge.languages.scanning.project import Project
from judge.model.errors import InputError, JudgeError
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.values.signature import Signature

INSTALL = "Kotlin 1.6 or later (from kotlinlang.org or conda-forge; Debian's is too old)"
# Debian's 1.3 crashes on correct programs, and lacks `readln`.
_OLDEST = (1, 6)
_COMPILER = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
_LIBRARIES = ("kotlin-stdlib.jar", "kotlin-stdlib-jdk7.jar", "kotlin-stdlib-jdk8.jar")
_OUTPUT = "judge-classes"
_DECLARATION = re.compile(
    r"\b(?P<private>private\s++(?:\w++\s++){0,3}?)?"
    r"(?P<sort>fun(?!\s++interface\b)|va[lr]|class|interface|object|typealias)\b\s*+"
    r"(?:<[^()=\n]{0,200}?>\s++)?(?:(?P<receiver>\w++)(?:<[^()=\n]{0,200}>)?\??\.)?(?P<name>\w++)"
    r"(?:<[^()\n]{0,200}>)?(?:[ \t]*+\((?P<parameters>[^()]*+)\))?"
)


class Kotlin(Language):
    name = "kotlin"
    title = "Kotlin"
    aliases = ("kt",)
    extensions = (".kt",)
    syntax = replace(
        SYNTAX,
        keywords="break class continue do else false for fun if in is null return true when while",
        decoration="const inline private public val var",
    )
    time_factor = 2.0
    greeter = 'fun main() { println("hello " + readLine()) }'

    def follow_imports(self, project: Project) -> None:
        top, folder = project.main.folder, project.folder
        below = (file for file in folder.everything() if is_within(file.place, top))
        top_level.follow(project, (*folder.sources(top), *below), _declared)

    def toolchain(self) -> str:
        return f"Kotlin {_version(_jars())} on Java {jdk.find().version}"

    def starter(self, signature: Signature | None) -> str:
        return "" if signature else "fun main() {\n}\n"

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        if task.signature is not None:
            raise InputError(
                f"{source.name}: Kotlin is for problems that read standard input, and this one "
                "calls a function; write it in Python, Java, C++ or JavaScript"
            )
        self.toolchain()
        paths = (_jars() / name for name in _LIBRARIES)
        standard = tuple(str(path) for path in paths if path.exists())
        built = self._classes(sandbox, builds.staged(source, ".kt"), standard)
        if built.errors:
            raise compile_error(built.errors, source, self.syntax)
        if any(name.startswith("java.") for name in built.files):
            raise CompileError("Java keeps the packages under 'java' for itself; rename yours")
        try:
            mains = main_classes(built.files, replace(source, name=f"{STEM.title()}Kt.kt"), task)
        except CompileError:
            raise CompileError("expected a function fun main(), but found none") from None
        program = setup_line(
            classes=built.files, file=source.file_name, stack=stack_size(task.limits), mains=mains
        )
        launch = sandbox.owned(jdk.Harness).launch(jdk.RUNNER, task.limits.memory)
        launch = jdk.Libraries(standard).given_to(replace(launch, files=task.provided))
        return HostedScript(sandbox, launch, source, task.limits, program, True)

    def _classes(self, sandbox: Sandbox, files: dict[str, str], standard: tuple[str, ...]) -> Build:
        jars = _jars()
        compiler = str(jars / "kotlin-compiler.jar")
        command, policy = jdk.tool(compiler, _COMPILER, str(jars.parent))
        command += ("-nowarn", "-no-stdlib", "-no-reflect", "-jvm-target", "1.8")
        command += ("-kotlin-home", str(jars.parent), "-cp", ":".join(standard), "-d", _OUTPUT)

        def build(sources: dict[str, str]) -> Build:
            names = (f"./{name}" for name in sources if name.endswith(".kt"))
            built = builds.compile_files(sandbox, sources, (*command, *names), policy, {})
            if built.errors.startswith(("exception: ", "Exception in thread")):
                raise JudgeError(f"Kotlin's compiler crashed: {built.errors[:300]}")
            classes = {
                name.removeprefix(f"{_OUTPUT}/").removesuffix(".class").replace("/", "."): code
                for name, code in built.files.items()
                if name.endswith(".class")
            }
            return replace(built, files=classes)

        def require_sound() -> None:
            if errors := build({f"{STEM}.kt": self.greeter}).errors:
                reason = f"its compiler fails on a correct program ({errors[:300]})"
                raise toolchains.missing(self.title, reason, INSTALL)

        return builds.remembered(
            sandbox,
            (files, command, toolchains.identity(compiler), self.toolchain()),
            lambda: builds.compiled(lambda: build(files), require_sound),
        )


def _declared(outline: str) -> top_level.Declared:
    package = "".join(re.findall(r"(?m)^[ \t]*+package[ \t]++([\w.]++)", outline)[:1])
    found = {}
    for each in _DECLARATION.finditer(outline):
        if each["private"] or (name := each["name"]) == "main":
            continue
        key = f"{package}:{each['receiver']}.{name}"
        if each["sort"] == "fun":
            key += re.sub(r"\b\w++\s*+:|=[^,)]*+|\s", "", f"({each['parameters']})")
        # An operator is called with no name.
        is_operator = "operator" in outline[max(0, each.start() - 20) : each.start()]
        found[key] = (is_operator and each["receiver"]) or name
    return found


def _jars() -> Path:
    """`kotlinc` is a script, which a guarded process could not run."""
    home = Path(os.path.realpath(toolchains.find("kotlinc", "Kotlin", INSTALL))).parents[1]
    for folder in (home / "lib", home / "libexec/lib", home / "libexec/kotlin/lib"):
        if (folder / "kotlin-compiler.jar").exists():
            return folder
    raise toolchains.missing("Kotlin", f"there is no kotlin-compiler.jar under {home}", INSTALL)


@cache
def _version(jars: Path) -> str:
    try:
        with zipfile.ZipFile(jars / _LIBRARIES[0]) as jar:
            manifest = jar.read("META-INF/MANIFEST.MF").decode(errors="replace")
    except (OSError, KeyError, zipfile.BadZipFile):
        raise toolchains.missing("Kotlin", f"{jars / _LIBRARIES[0]} is broken", INSTALL) from None
    found = re.search(r"Implementation-Version: ((\d+)\.(\d+)(?:\.\d+)?)", manifest)
    if not found or (int(found[2]), int(found[3])) < _OLDEST:
        raise toolchains.missing("Kotlin", f"the one in {jars.parent} is too old", INSTALL)
    return found[1]
