"""Compilers are guarded and limited, their work is kept, and their absence is nobody's fault."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from languages.polyglot import ALL, TWICE, answer, installed, prepare, refusal
from msgspec.structs import replace
from samples import ROOT, json_lines

from judge.files.cache import cache_folder
from judge.languages.compiling import builds
from judge.languages.java import compiler as javac
from judge.model.errors import InputError, JudgeError
from judge.model.limits import MIB
from judge.sandbox.launcher import Sandbox

INCLUDES = {
    "c": '#include <stdio.h>\nint main() { printf("%d",\n#include "PATH"\n); }',
    "cpp": 'asm(".data\\n.incbin \\"PATH\\"\\n.text");\nint main() {}',
    "rust": 'fn main() { print!("{}", include_str!("PATH")); }',
}
STDIN_PROBLEM = "format: 1\ntitle: Hi\nkind: stdin\nexamples:\n  - {input: x, expected: hello x}\n"


@pytest.mark.parametrize("language", INCLUDES)
def test_a_compiler_cannot_read_a_file_outside(bench, tmp_path, language):
    (canary := tmp_path / "canary").write_text("31337")
    text = INCLUDES[language].replace("PATH", str(canary))
    assert "31337" not in str(refusal(bench.sandbox, language, text))
    with Sandbox(unsafe=True) as unsafe, prepare(unsafe, language, text) as program:
        assert program.run(b"").verdict is None
    # What was built without guards is not handed to a judge that has them.
    refusal(bench.sandbox, language, text)


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_nor_the_problems_the_cache_installed_packages_or_an_endless_device(bench, language):
    (cached := cache_folder() / "canary").parent.mkdir(parents=True, exist_ok=True)
    cached.write_text("")
    for path in (ROOT / "problems/minesweeper/problem.yaml", cached, pytest.__file__, "/dev/zero"):
        assert "Permission denied" in str(refusal(bench.sandbox, language, f'#include "{path}"'))


def tighten(monkeypatch, **limits):
    monkeypatch.setattr(builds, "COMPILE_LIMITS", replace(builds.COMPILE_LIMITS, **limits))


def doubled(times):
    macros = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(times))
    return f"#define M0 1,\n{macros}int table[] = {{M{times}}};\nint main() {{}}"


@pytest.mark.parametrize(
    ("limits", "words"), [({"time": 0.3}, "CPU time"), ({"memory": 80 * MIB}, "memory")]
)
def test_a_compilers_children_are_held_to_its_limits(bench, monkeypatch, limits, words):
    with prepare(bench.sandbox, "cpp", "int main() {}"):
        tighten(monkeypatch, **limits)
    assert words in str(refusal(bench.sandbox, "cpp", f"// {words}\n{doubled(23)}"))


def test_a_template_that_never_ends_is_a_short_error(bench):
    text = "template <int N> int f() { return f<N + 1>(); }\nint main() { f<0>(); }"
    assert "depth" in (message := str(refusal(bench.sandbox, "cpp", text)))
    assert len(message) < 2000


@pytest.mark.parametrize("language", ["java", "cpp", "c", "rust"])
def test_a_flood_of_errors_is_cut_short(bench, language):
    head = {"java": "class A { void f() {", "rust": "fn main() {"}.get(language, "int main() {")
    text = head + "".join(f"\nx{n} = 1;" for n in range(300)) + "}" * head.count("{")
    assert len(str(refusal(bench.sandbox, language, text)).splitlines()) == 6


def test_a_source_cannot_pass_its_error_off_as_the_machines(bench):
    for excuse in ("No space left on device", "Killed signal terminated program cc1"):
        assert excuse in str(refusal(bench.sandbox, "c", f'#include "{excuse}"'))


@pytest.mark.parametrize(
    ("language", "tool", "option"),
    [
        ("c", "ld", "-B{}"),
        ("rust", "ld.bfd", "-Clink-args=-B{} -fuse-ld=bfd"),
        ("rust", "cc", "-Clinker={}/cc"),
    ],
)
def test_a_linker_that_is_killed_is_the_machines_fault(bench, monkeypatch, language, tool, option):
    text = f"{installed(language).greeter}// {tool}\n" + "#warning first\n" * (language == "c")
    run = builds.run_compiler

    def with_a_doomed_tool(sandbox, folder, command, policy, environment):
        if f"// {tool}" in next(Path(folder).glob("submission.*")).read_text():
            Path(folder, tool).write_text("#!/bin/sh\nkill -9 $$\n")
            Path(folder, tool).chmod(0o700)
            command = (*command, option.format(folder))
        with Sandbox(unsafe=True) as unguarded:  # A guarded process cannot kill itself.
            return run(unguarded, folder, command, policy, environment)

    with monkeypatch.context() as patch:
        patch.setattr(builds, "run_compiler", with_a_doomed_tool)
        with pytest.raises(JudgeError, match="killed from outside"):
            prepare(bench.sandbox, language, text)
    with prepare(bench.sandbox, language, text) as program:
        assert program.run(b"x\n").answer == b"hello x\n"


def test_a_rust_program_that_cannot_be_linked_is_its_authors_fault(bench):
    text = 'extern "C" { fn absent(); }\nfn main() { unsafe { absent() } }'
    assert "linking" in str(refusal(bench.sandbox, "rust", text))


def test_an_error_that_names_no_line_is_not_remembered(bench, monkeypatch):
    text, run = f"{installed('c').greeter}// unlucky", builds.run_compiler

    def unlucky(sandbox, folder, *rest):
        is_ours = "unlucky" in Path(folder, "submission.c").read_text()
        return "error: linking failed" if is_ours else run(sandbox, folder, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(builds, "run_compiler", unlucky)
        assert "linking failed" in str(refusal(bench.sandbox, "c", text))
    with prepare(bench.sandbox, "c", text) as program:
        assert program.run(b"x\n").answer == b"hello x\n"


def test_a_program_too_large_to_keep_is_refused(bench):
    text = "char table[70 << 20] = {1};\nint main() { return table[0]; }"
    assert "64 MiB" in str(refusal(bench.sandbox, "c", text))


def test_arrays_too_large_to_link_are_named(bench):
    text = "char a[3L << 30], b[3L << 30];\nint main(int n, char**) { return a[n] + b[n]; }"
    assert "2 GiB" in str(refusal(bench.sandbox, "cpp", text))


def test_the_warm_javac_survives_abuse_and_keeps_nothing(bench, monkeypatch):
    uses = "class Solution { int twice(int n) { return Secret.TWO * n; } }"
    with prepare(bench.sandbox, "java", uses + "class Secret { static int TWO = 2; }", TWICE) as it:
        assert answer(it, 4) == 8
    assert "Secret" in str(refusal(bench.sandbox, "java", uses, TWICE))
    with monkeypatch.context() as patch:
        patch.setattr(javac, "_LIMITS", replace(javac._LIMITS, time=0.1))
        tighten(patch, time=0.3)
        nested = "".join(f"f(x{n} -> " for n in range(14)) + "null" + ")" * 14
        kinds = ("Function<T, T>", "IntFunction<T>", "LongFunction<T>", "Consumer<T>")
        overloads = "".join(f"abstract <T> T f({kind} g);" for kind in kinds)
        nested = re.sub(r"(x\d+)", r"(Integer \1)", nested)
        # One such field can take a warm compiler less than the limit; a thousand cannot.
        fields = "".join(f"Object y{n} = {nested};" for n in range(1000))
        slow = f"abstract class A {{ {overloads} {fields} }}"
        assert "CPU time" in str(refusal(bench.sandbox, "java", slow, TWICE))
    with prepare(bench.sandbox, "java", uses.replace("Secret.TWO", "3"), TWICE) as it:
        assert answer(it, 4) == 12


@pytest.mark.parametrize("language", ["java", "cpp", "c", "rust"])
def test_an_unchanged_source_is_never_compiled_twice(bench, monkeypatch, language):
    good, bad = installed(language).greeter, "oops"
    with prepare(bench.sandbox, language, good):
        first = str(refusal(bench.sandbox, language, bad))
    monkeypatch.setattr(builds, "run_compiler", None)
    monkeypatch.setattr(javac.Javac, "compile", None)
    with Sandbox() as sandbox, prepare(sandbox, language, good) as program:
        assert program.run(b"x\n").answer == b"hello x\n"
        assert str(refusal(sandbox, language, bad)) == first
        with pytest.raises(TypeError, match="not callable"):
            prepare(sandbox, language, good + "\n// changed")


def test_the_standard_library_is_precompiled(bench, monkeypatch):
    commands, run = [], builds.run_compiler
    monkeypatch.setattr(builds, "run_compiler", lambda *a: commands.append(a[2]) or run(*a))
    text = "#include <bits/stdc++.h>\nint main() { std::cout << std::vector<int>(3).size(); }"
    with prepare(bench.sandbox, "cpp", text) as program:
        assert program.run(b"").answer == b"3"
    (command,) = (each for each in commands if "submission.cpp" in each)
    assert os.path.exists(command[command.index("-I") + 1] + "/bits/stdc++.h.gch")


def test_without_a_cache_to_write_to_java_still_runs(cli, write_problem, tmp_path):
    (tmp_path / "A.java").write_text(installed("java").greeter)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "A.java")}
    assert cli("run", write_problem(STDIN_PROBLEM), "A.java", env=environment).returncode == 0


def test_judges_share_a_cache_at_once_and_mend_a_damaged_one(cli, write_problem, tmp_path):
    (tmp_path / "a.c").write_text(installed("c").greeter)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    problem = write_problem(STDIN_PROBLEM)

    def status(_=None):
        return cli("run", problem, "a.c", env=environment).returncode

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(status, range(3))) == [0, 0, 0]
    for path in (tmp_path / "cache").rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:-9])
    assert status() == 0


@pytest.mark.parametrize("language", ALL)
def test_a_missing_toolchain_says_what_to_install(cli, write_problem, tmp_path, language):
    (tmp_path / "a").write_text("anything")
    bare = os.environ | {"PATH": str(tmp_path), "JAVA_HOME": str(tmp_path)}
    done = cli("run", write_problem(STDIN_PROBLEM), "a", "--language", language, "--json", env=bare)
    (result,) = json_lines(done)
    assert (done.returncode, result["verdict"], result["score"]) == (3, "JE", None)
    assert "apt install" in result["message"]


@pytest.mark.parametrize(("tool", "name"), [("gcc", "a.c"), ("g++", "a.cpp")])
def test_a_broken_toolchain_is_not_a_compile_error(cli, write_problem, tmp_path, tool, name):
    (tools := tmp_path / "tools").mkdir()
    (tools / tool).write_text('#!/bin/sh\necho "fatal error: no cc1"; [ "$1" = --version ]\n')
    (tools / tool).chmod(0o755)
    (tmp_path / name).write_text("int main() {}")
    broken = os.environ | {"PATH": str(tools)}
    (result,) = json_lines(cli("run", write_problem(STDIN_PROBLEM), name, "--json", env=broken))
    assert (result["verdict"], "no cc1" in result["message"]) == ("JE", True)


def test_a_function_problem_needs_a_language_with_a_harness(bench):
    with pytest.raises(InputError, match="standard input"):
        prepare(bench.sandbox, "c", "", TWICE)


def test_doctor_tries_each_guard_and_language(cli):
    for language in ALL:
        installed(language)
    # Kotlin's compiler would take longer than all the rest.
    folders = [each for each in os.get_exec_path() if not Path(each, "kotlinc").exists()]
    done = cli("doctor", "--json", env=os.environ | {"PATH": ":".join([*folders, "/usr/bin"])})
    findings = {each["check"]: each for each in json_lines(done) if each["ok"]}
    assert done.returncode == 0
    assert {"reading", "writing", "network", "processes", "signals", "memory limit"} <= {*findings}
    assert all("runs" in findings[name]["detail"] for name in ALL)


def test_judging_python_loads_no_other_language():
    code = """if True:
        import sys
        from judge.languages import registry
        registry.by_extension("a.py"), registry.named("python")
        print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert not [
        word for word in ("java", "cpp", "defined", "builds") if f"languages.{word}" in loaded
    ]
