"""C++. Every case has a process of its own, which costs little for a static program."""

import re
from contextlib import closing

from msgspec.structs import replace

from judge.languages.c import includes
from judge.languages.c.syntax import CPP
from judge.languages.c.undeclared import free_name_hint
from judge.languages.c.units import as_one_unit
from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import STEM, Build, ProgramFolder
from judge.languages.compiling.diagnostics import compile_error
from judge.languages.cpp import compiler, glue
from judge.languages.cpp.starter import starter
from judge.languages.exceptions import usual_name
from judge.languages.program import MUTANT_VARIABLE, CompileError, Language, Outcome, Program, Task
from judge.languages.running.extras import extras_for
from judge.languages.running.native import PROGRAM, NativeProgram
from judge.languages.running.stages import call
from judge.languages.scanning.project import Project
from judge.model.case import Blob
from judge.model.source import Source
from judge.sandbox.launcher import Output, Sandbox
from judge.sandbox.policy import Launch
from judge.sandbox.process import Breach
from judge.values.signature import Signature

_MAIN = f"{STEM}.cpp"
_ALONE = "judge-alone.cpp"
_NAME_CLASH = re.compile("ambiguous|redeclared|redefinition|conflict")


class Cpp(Language):
    name = "cpp"
    title = "C++"
    aliases = ("c++", "cxx")
    extensions = (".cpp", ".cc", ".cxx", ".c++")
    syntax = CPP
    family = "c"
    links_units = True
    debian_packages = ("g++",)
    greeter = """#include <iostream>
int main() { std::string name; std::cin >> name; std::cout << "hello " << name << "\\n"; }"""

    def follow_imports(self, project: Project) -> None:
        includes.follow(project)

    def assembled(self, source: Source) -> Source:
        return as_one_unit(source)

    def toolchain(self) -> str:
        return compiler.version()

    def starter(self, signature: Signature | None) -> str:
        return starter(signature)

    def exception_name(self, name: str) -> str:
        return usual_name(name, "cpp")

    def prepare(self, sandbox: Sandbox, source: Source, task: Task) -> Program:
        if task.signature is None:
            files = builds.staged(source, ".cpp")
            built = compiler.build(sandbox, files, _MAIN, False, extras_for(task))
            if "undefined reference to 'main'" in built.errors.replace("`", "'"):
                raise CompileError("expected a function int main(), but found none")
        else:
            built = _build_callable(sandbox, source, task.signature, task)
        if built.errors:
            error = compile_error(built.errors, source, self.syntax)
            is_free = task.signature and not task.strict
            hint = free_name_hint(source, error.frames) if is_free else ""
            error = CompileError(f"{error}{hint}", error.frames)
            error.said = built.errors
            raise error
        folder = ProgramFolder(sandbox, built.files)
        policy = toolchains.running_policy(None, toolchains.own_folders(compiler.compiler()))
        policy = replace(policy, executable=(*policy.executable, folder.path))
        launch = Launch(policy, (f"{folder.path}/{PROGRAM}",), files=task.provided)
        if task.mutant:
            launch = replace(launch, environment=((MUTANT_VARIABLE, str(task.mutant)),))
        kind = _Callable if task.signature else NativeProgram
        program = kind(sandbox, launch, source, task.limits, folder)
        program.has_own_lines = not task.mutant
        if task.signature and isinstance(program, _Callable):
            program.notes = glue.missing_notes(task.signature, source)
            program.records_prints = any(method.prints for method in task.signature.methods)
        if task.sanitize:
            program.sanitized(self)
        return program


def _build_callable(sandbox: Sandbox, source: Source, signature: Signature, task: Task) -> Build:
    def attempt(with_library: bool) -> Build:
        files = builds.staged(source, ".cpp")
        files |= {name: compiler.own_file(ours) for name, ours in glue.HEADERS.items()}
        files[glue.CALLER] = glue.caller(signature, source, _MAIN, with_library, task.strict)
        return compiler.build(sandbox, files, glue.CALLER, True, extras_for(task))

    if task.strict and (errors := _errors_alone(sandbox, source, signature)):
        return Build(errors=errors)
    built = attempt(with_library=not task.strict)
    # A source that is complete in itself may use a name, such as `count`, that std has too.
    if _NAME_CLASH.search(built.errors) and not (bare := attempt(with_library=False)).errors:
        return bare
    if mismatch := glue.mismatch(built.errors, signature, source):
        raise CompileError(mismatch)
    return built


def _errors_alone(sandbox: Sandbox, source: Source, signature: Signature) -> str:
    """The harness's own headers would stand in for those that the source lacks."""
    caller = glue.caller(signature, source, _MAIN, False).split("\n")
    nodes = [line for line in caller if line.startswith("#define JUDGE_GIVES_")]
    alone = "\n".join([*nodes, compiler.own_file("nodes.hpp"), f'#include "{_MAIN}"'])
    return compiler.errors_alone(sandbox, builds.staged(source, ".cpp") | {_ALONE: alone}, _ALONE)


class _Callable(NativeProgram):
    records_prints = False
    """The harness keeps them in a file of the scratch folder."""

    def run(self, input: Blob, answer_size: int = 0) -> Outcome:
        assert isinstance(input, bytes)
        with closing(self.start(None, Output.PRINTED)) as process:
            run = call(process, input, self.limits, answer_size, to_its_end=True)
        if self.records_prints and run.breach is Breach.SCRATCH:
            run = replace(run, breach=Breach.OUTPUT)
        return self.outcome(run, None)
