"""Java. Cases share a JVM, and each has a class loader of its own."""

import posixpath
import re
from typing import Any

from msgspec.structs import replace

from judge.languages.compiling.diagnostics import compile_error
from judge.languages.description import described
from judge.languages.exceptions import usual_name
from judge.languages.java import imports, jdk
from judge.languages.java.compiler import classes_of
from judge.languages.java.starter import declaration, parameter, starter
from judge.languages.java.syntax import SYNTAX
from judge.languages.program import CompileError, Language, Program, Task, mutant_mark
from judge.languages.running.calls import CallProgram, checked, greet
from judge.languages.running.hosted import HostedScript, setup_line, stack_size
from judge.languages.running.standby import Standby
from judge.languages.scanning.files import CodeFile
from judge.languages.scanning.project import Project
from judge.languages.starters import accessors
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.process import Process
from judge.values.signature import Signature

# How a class file's pool of constants spells `main` and `void (String[])`.
_MAIN_CONSTANTS = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")
# A new class loader resets a source's own statics, but not the library's, which these set.
_SETS_A_GLOBAL = re.compile(
    rb"\x01\x00.(setDefault\w*|(set|clear)Propert(y|ies)|setIn)[\x01-\x14]", re.DOTALL
)
# What would find the real standard streams, or outlive `main`, in a shared runtime.
_REACHES_ITS_PROCESS = re.compile(
    rb"java/io/FileDescriptor|java/lang/reflect/|java/lang/management|sun/misc|/dev/|/proc/"
    rb"|ShutdownHook|inheritedChannel|[gG]etProperties|setDaemon|ForkJoin|parallel|Async"
)
# Other keys may be hashed by identity, and their order then depends on what the JVM has run before.
_HASHES_OBJECTS = re.compile(
    r"\b(?:Set|Map|Hash(?:Set|Map|table)|ConcurrentHashMap)\s*<\s*+(?!>|(?:(?:Array)?List\s*<\s*)?"
    r"(?:String|Integer|Long|Character|Double|Boolean|BigInteger)\s*[,>])|IdentityHashMap"
)


class Java(Language):
    name = "java"
    title = "Java"
    extensions = (".java",)
    syntax = SYNTAX
    # The threads that compile and collect are on the program's clock too.
    time_factor = 2.0
    debian_packages = ("openjdk-17-jdk-headless",)
    greeter = """class Main { public static void main(String[] args) {
System.out.println("hello " + new java.util.Scanner(System.in).next()); } }"""

    def follow_imports(self, project: Project) -> None:
        imports.follow(project)

    def package_root(self, file: CodeFile) -> str:
        return imports.package_root(file)

    def toolchain(self) -> str:
        return f"Java {jdk.find().version}"

    def starter(self, signature: Signature | None) -> str:
        return starter(signature)

    def exception_name(self, name: str) -> str:
        return usual_name(name, "java")

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        launch = sandbox.owned(jdk.Harness).launch(jdk.RUNNER, task.limits.memory)
        libraries = jdk.Libraries.among(task.provided)
        launch = libraries.given_to(replace(launch, files=task.provided))
        if task.signature:
            sandbox.owned(Standby).expect(launch, task.limits)
        built = classes_of(sandbox, source, libraries, task.strict)
        if built.errors:
            error = compile_error(built.errors, source, self.syntax)
            error.said = built.errors
            raise error
        if task.mutant:
            marks = mutant_mark(0).encode(), mutant_mark(task.mutant).encode()
            built = replace(built, files={n: c.replace(*marks) for n, c in built.files.items()})
        if any(name.startswith("java.") for name in built.files):
            raise CompileError("Java keeps the packages under 'java' for itself; rename yours")
        common = {
            "classes": built.files,
            "file": source.file_name,
            "stack": stack_size(task.limits),
        }
        if task.signature is None:
            program = setup_line(**common, mains=main_classes(built.files, source, task))
            reaches = (_SETS_A_GLOBAL, _REACHES_ITS_PROCESS)
            is_apart = any(each.search(code) for each in reaches for code in built.files.values())
            hashes_objects = any(map(_HASHES_OBJECTS.search, source.files.values()))
            can_share = not (is_apart or hashes_objects or libraries.provided)
            return HostedScript(sandbox, launch, source, task.limits, program, True, can_share)
        setup = setup_line(**common, signature=_with_declarations(task))

        def start() -> Process:
            process = greet(sandbox.owned(Standby).take(launch, task.limits, spare=1), setup)
            process.reports_position = True
            return process

        calls = CallProgram(start, source, task.limits)
        calls.leaks_state = any(map(_SETS_A_GLOBAL.search, built.files.values()))
        return checked(calls)


def main_classes(classes: dict[str, bytes], source: Source, task: Task) -> list[str]:
    """The classes that may have a main method, the likeliest first."""
    # A grader comes before any Main that the submission was tried out with.
    usual = (posixpath.splitext(source.file_name)[0], *["Main"] * (not task.graders))
    found = [name for name, code in classes.items() if all(c in code for c in _MAIN_CONSTANTS)]
    # Since Java 25, `void main()` will do.
    found = found or [name for name, code in classes.items() if _MAIN_CONSTANTS[0] in code]
    if not found:
        raise CompileError(
            "expected a class with the method public static void main(String[] args), "
            f"but found none in {', '.join(classes) or 'the file'}"
        )
    return sorted(found, key=lambda name: (name.rpartition(".")[2] not in usual, "$" in name))


def _with_declarations(task: Task) -> Any:
    """With each part as Java writes it, for the harness to say what it expected."""
    assert task.signature
    plain, signature = described(task, "java"), task.signature.as_written
    for entry, method in zip(plain["methods"], signature.methods, strict=True):
        entry["declaration"] = declaration(method)
        entry["accessors"] = None if method.access == "call" else accessors(method)
    for entry, param in zip(plain["constructor"] or (), signature.constructor or (), strict=True):
        entry["declaration"] = parameter(param)
    return plain
