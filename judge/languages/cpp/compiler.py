"""GCC, with what it need compile only once: the standard headers and the harness's runtime."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from judge.languages.c.syntax import CPP
from judge.languages.compiling import builds, toolchains
from judge.languages.compiling.builds import Build
from judge.languages.compiling.diagnostics import error_lines
from judge.languages.running import sanitizers
from judge.languages.running.extras import Extras
from judge.languages.running.native import PROGRAM, crash_reporter
from judge.model.errors import JudgeError
from judge.sandbox.launcher import Sandbox

INSTALL = "GCC 10 or later (on Debian and Ubuntu, apt install g++)"
LIBRARY = "bits/stdc++.h"
_FLAGS = ("-std=gnu++20", "-O2", "-g1", "-fno-pie", "-pipe", "-pthread", "-DONLINE_JUDGE")
_QUIET = ("-w", "-fmax-errors=20", "-fno-diagnostics-show-caret")
# GCC instantiates a header's templates anew for each program, even from a precompiled header. These
# are a third of that work, so a source that names nothing of theirs goes without them.
_RARE_HEADERS = """FUTURE FILESYSTEM REGEX BITS_SPECFUN_H COMPLEX CCOMPLEX VALARRAY MEMORY_RESOURCE
    CONDITION_VARIABLE SHARED_MUTEX MUTEX THREAD STOP_TOKEN BARRIER LATCH SEMAPHORE SYNCSTREAM"""
_RARE_NAMES = re.compile(
    r"future|promise|packaged_task|async|filesystem|regex|[sc](sub_)?match|match_results|complex"
    r"|polar|valarray|slice|pmr|memory_resource|condition_variable|mutex|_lock|lock_guard|_once"
    r"|once_flag|thread|stop_(token|source)|barrier|latch|semaphore|syncstream|syncbuf|execution"
    r"|beta|bessel|neumann|ellint|legendre|laguerre|hermite|expint|zeta|tgmath|tr1|experimental"
)
_LACKS_A_STD_NAME = re.compile(r"not a member of 'std|namespace 'std|#include <")
# A newer library takes names, such as `expected`, that older programs use for their own. So the
# newest standard is for a source that fails under the usual one, for want of something like these.
_NEWER_STANDARDS = ("-std=gnu++26", "-std=gnu++2b")
_WANTS_NEWER = re.compile(
    r"[cC]\+\+2[36bc]|is not a member of 'std|in namespace 'std|'[^'\n]*std::.* has no member named"
    r"|operator\[\].* exactly one argument|expected .* before '(this|consteval)'"
    r"|'(print|println|byteswap|to_underlying|unreachable|u?n?expected|flat_\w+|mdspan|generator"
    r"|move_only_function|inplace_vector|\w+_sat|fold_\w+)' (was not declared|does not name)"
)
_LINK_OPTIONS = "judge-link.txt"
# Static, since loading libstdc++ would be most of a case's time. gold is three times as fast as
# ld, but must be kept from shared pages, from fallocate, and from listing the whole of /usr/lib.
_LINKINGS = (
    "-static -fuse-ld=gold -specs=judge.specs "
    "-Wl,-nostdlib,--no-mmap-output-file,--no-posix-fallocate",
    "-static",
    "-no-pie",
    "",
)


@cache
def own_file(name: str) -> str:
    return Path(__file__).with_name(name).read_text()


def compiler() -> str:
    return toolchains.find("g++", "C++", INSTALL)


def version() -> str:
    if not (said := toolchains.ask_once(compiler(), "--version")):
        raise toolchains.missing("C++", "'g++ --version' fails", INSTALL)
    return said.partition("\n")[0]


def build(
    sandbox: Sandbox, files: Mapping[str, str], main: str, with_runtime: bool, extras: Extras
) -> Build:
    """Compile `main`, which is one of the files, and link it."""
    support = {"judge-crash.c": crash_reporter(), "judge-terminate.cpp": own_file("terminate.cpp")}
    runtime = {"judge-runtime.cpp": own_file("runtime.cpp"), "harness.hpp": own_file("harness.hpp")}
    parts = [support, runtime] if with_runtime else [support]
    parts += [dict([file]) for file in extras.suiting(files.values()).files]
    if any("filesystem" in text for text in files.values()):
        parts.append({"judge-copying.c": own_file("copying.c")})
    flags = extras.flags

    def make() -> Build:
        objects = {name: code for part in parts for name, code in _objects(sandbox, part).items()}
        given: dict[str, str | bytes] = {**files, **objects, **_linking(sandbox, flags)}
        units = main, *extras.linked
        arguments = [*flags, *_QUIET, "-I.", *units, *objects, f"@{_LINK_OPTIONS}", "-o", PROGRAM]
        built = as_usual(given, arguments)
        if _WANTS_NEWER.search(built.errors) and (standard := _newest_standard()):
            newer = _run(sandbox, given, [standard, *arguments])
            if len(error_lines(newer.errors)) < len(error_lines(built.errors)):
                return built if newer.errors and not error_lines(newer.errors) else newer
        return built

    def as_usual(given: Mapping[str, str | bytes], arguments: list[str]) -> Build:
        text = "\n".join(files.values())
        is_plain = not _RARE_NAMES.search(CPP.blanked(text))
        for is_lean in (True, False)[not is_plain :] if LIBRARY in text else ():
            if not (header := _header(sandbox, is_lean, flags)):
                break
            built = _run(sandbox, given, ["-I", header, *arguments], header)
            if any(word in built.errors for word in ("PCH", header, "internal compiler error")):
                break
            if not (is_lean and _LACKS_A_STD_NAME.search(built.errors)):
                return built
        return _run(sandbox, given, arguments)

    def require_sound() -> None:
        trial = {"main.cpp": "#include <vector>\nint main() { std::vector<int> row(1); }"}
        arguments = [*flags, "main.cpp", f"@{_LINK_OPTIONS}"]
        if errors := _run(sandbox, {**trial, **_linking(sandbox, flags)}, arguments).errors:
            raise _broken(errors)

    options = flags, _QUIET, _LINKINGS, _NEWER_STANDARDS
    ingredients = files, main, extras.linked, parts, options, _toolchain()
    return builds.remembered(sandbox, ingredients, lambda: builds.compiled(make, require_sound))


def errors_alone(sandbox: Sandbox, files: Mapping[str, str], main: str) -> str:
    """What is wrong with a file that is given no header but those that it includes."""
    arguments = [*_QUIET, "-I.", "-fsyntax-only", main]

    def make() -> Build:
        return builds.compiled(lambda: _run(sandbox, files, arguments), lambda: None)

    return builds.remembered(sandbox, (files, arguments, _toolchain()), make).errors


@cache
def _newest_standard() -> str | None:
    asking = "-x", "c++", "-E", os.devnull
    return next((s for s in _NEWER_STANDARDS if toolchains.ask_once(compiler(), s, *asking)), None)


def _toolchain() -> tuple[object, ...]:
    return version(), toolchains.identity(compiler()), _FLAGS, shutil.which("ld.gold")


def _run(
    sandbox: Sandbox, files: Mapping[str, str | bytes], arguments: Sequence[str], *readable: str
) -> Build:
    policy = toolchains.compiling_policy(compiler(), readable)
    command = (compiler(), *_FLAGS, *arguments)
    return builds.compile_files(sandbox, files, command, policy, _environment())


def _environment() -> dict[str, str]:
    # The plain locale keeps the quotation marks in its messages plain.
    return {"PATH": f"{os.path.dirname(compiler())}:{toolchains.SYSTEM_PATH}", "LC_ALL": "C"}


def _linking(sandbox: Sandbox, flags: tuple[str, ...]) -> dict[str, bytes]:
    """Files with the first of the ways to link that works. With none, nobody gets a CE."""

    def make() -> Build:
        libraries = ("libgcc.a", "libstdc++.a", "libc.a")
        paths = [toolchains.ask(compiler(), f"-print-file-name={name}") for name in libraries]
        folders = " ".join(f"-L{os.path.dirname(p)}" for p in paths if os.path.isabs(p))
        arguments = [*flags, "main.cpp", f"@{_LINK_OPTIONS}"]
        for options in _LINKINGS:
            if flags and "-static" in options:
                # The sanitizers work by standing in for a shared library's functions.
                continue
            files = {_LINK_OPTIONS: options, "judge.specs": f"*link_libgcc:\n{folders}\n\n"}
            trial = {**files, "main.cpp": "int main() { delete new int; }"}
            if not (errors := _run(sandbox, trial, arguments).errors):
                return Build({name: text.encode() for name, text in files.items()})
        raise _broken(errors, sanitizers.INSTALL if flags else INSTALL)

    return builds.remembered(sandbox, (_LINKINGS, flags, _toolchain()), make).files


def _objects(sandbox: Sandbox, files: Mapping[str, str]) -> dict[str, bytes]:
    def make() -> Build:
        units = [name for name in files if name.startswith("judge-")]
        if (built := _run(sandbox, files, ["-g0", "-c", "-x", "c++", *units])).errors:
            raise _broken(built.errors)
        return built

    return builds.remembered(sandbox, (files, _toolchain()), make).files


def _broken(errors: str, install: str = INSTALL) -> JudgeError:
    return toolchains.missing("C++", f"g++ fails on a correct program ({errors[:300]})", install)


def _header(sandbox: Sandbox, is_lean: bool, flags: tuple[str, ...]) -> str | None:
    """A folder with the precompiled standard library, if one can be kept."""
    left_out = "".join(f"#define _GLIBCXX_{name} 1\n" for name in _RARE_HEADERS.split() if is_lean)
    text = f"{left_out}#include <{LIBRARY}>\n{own_file('common.hpp')}"

    def precompile(folder: Path) -> None:
        (folder / LIBRARY).parent.mkdir()
        (folder / "all.hpp").write_text(text)
        # For a second #include of it, which a precompiled header cannot serve.
        (folder / LIBRARY).write_text(f"#include_next <{LIBRARY}>\n")
        command = (
            compiler(),
            *_FLAGS,
            *flags,
            "-x",
            "c++-header",
            "all.hpp",
            "-o",
            f"{LIBRARY}.gch",
        )
        policy = toolchains.compiling_policy(compiler())
        if errors := builds.run_compiler(sandbox, str(folder), command, policy, _environment()):
            raise JudgeError(errors)

    return builds.lasting_folder(f"headers/{builds.digest(text, flags, _toolchain())}", precompile)
