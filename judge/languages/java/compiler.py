"""The judge's end of the warm javac, inside/Compiler.java."""

import re
from typing import Self

from msgspec import json
from msgspec.structs import replace

from judge.languages.compiling import builds
from judge.languages.compiling.builds import COMPILE_LIMITS, Build
from judge.languages.java import jdk
from judge.languages.java.syntax import SYNTAX
from judge.languages.running.calls import startup_fault
from judge.model.errors import JudgeError
from judge.model.limits import GIB, MIB
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox
from judge.sandbox.process import Process

_LIMITS = replace(COMPILE_LIMITS, output=64 * MIB)
# It is replaced long before its lifetime's CPU limit, and before its heap is all in use.
_MOST_SOURCES = 100
# A class of the submission's own, or one that it imports by name, takes precedence over these.
_IMPORTED = "java.util java.util.function java.util.stream java.util.concurrent java.math java.io"
_IMPORTED += " java.util.concurrent.atomic java.util.regex judge.given javafx.util"
_GIVEN = "judge.given"
"""The classes of nodes, which even a strict problem supplies."""
_PACKAGE = re.compile(r"\s*package\s+([\w.\s]+);")
_BLAMES_OUR_IMPORTS = re.compile(r"reference to \w+ is ambiguous")


def classes_of(
    sandbox: Sandbox, source: Source, libraries: jdk.Libraries, strict: bool = False
) -> Build:
    imported = _GIVEN if strict else _IMPORTED

    def make() -> Build:
        javac = sandbox.owned(Javac).using(libraries)
        built = javac.compile({name: _with_imports(text, imported) for name, text in files.items()})
        if _BLAMES_OUR_IMPORTS.search(built.errors) and not (bare := javac.compile(files)).errors:
            return bare
        return built

    files = {n: t for n, t in builds.staged(source, ".java").items() if n.endswith(".java")}
    tools = jdk.fingerprint(jdk.find()), libraries.identity
    return builds.remembered(sandbox, (files, imported, tools), make)


def _with_imports(text: str, imported: str) -> str:
    """On a line that is already there, so that no line's number changes."""
    package = _PACKAGE.match(SYNTAX.blanked(text))
    split = package.end() if package else 0
    imports = "".join(f"import {name}.*;" for name in imported.split())
    return text[:split] + imports + text[split:]


class Javac:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._process: Process | None = None
        self._served = 0
        self._libraries = jdk.Libraries()

    def using(self, libraries: jdk.Libraries) -> Self:
        if libraries != self._libraries:
            self.close()
            self._libraries = libraries
        return self

    def compile(self, files: dict[str, str]) -> Build:
        if self._served >= _MOST_SOURCES:
            self.close()
        try:
            return self._compile(files)
        except BaseException:
            self.close()
            raise

    def _compile(self, files: dict[str, str]) -> Build:
        if self._process is None:
            launch = self._sandbox.owned(jdk.Harness).launch(jdk.COMPILER, GIB)
            self._process = self._sandbox.spawn(self._libraries.given_to(launch), _LIMITS)
        run = self._process.exchange(json.encode(files) + b"\n", _LIMITS)
        self._served += 1
        if run.reply.startswith(b"ok ") and not run.breach:
            return json.decode(run.reply[3:], type=Build)
        was_used = self._served > 1
        self.close()
        if was_used:
            # What earlier sources left behind must not be held against this one.
            return self._compile(files)
        if excess := builds.compiler_excess(run):
            return Build(errors=excess)
        raise JudgeError(f"javac failed: {startup_fault(run)}")

    def close(self) -> None:
        process, self._process, self._served = self._process, None, 0
        if process:
            process.close()
