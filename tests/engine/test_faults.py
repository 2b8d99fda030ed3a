"""A fault of the machine, the cache or the problem is mended, or loud. It is never a zero."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from fatal import Fatal
from languages.polyglot import file_name, installed
from samples import CONSTRAINED, FIRST_SUM, RIGHT, first_sum, json_lines
from waiting import wait_until

import judge
from judge.engine import retries
from judge.engine.job import Job
from judge.engine.machine_lock import MachineLock
from judge.engine.pool.local import Pool
from judge.engine.workbench import Workbench
from judge.files.cache import cache_folder
from judge.languages.compiling import builds
from judge.model.errors import InputError
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.problem.catalog import load_problem
from judge.sandbox import connection, process
from judge.sandbox.launcher import Sandbox
from judge.sandbox.meter import PeaklessMeter, best_meter

GREETING = "format: 1\ntitle: T\nkind: stdin\nlimits: {time: 60s}\nexamples: [{input: x, expected: hello x}]"
LARGE_ECHO = """
    format: 1
    title: Echo
    kind: stdin
    limits: {time: 20s}
    reference: solution.py
    generator: generator.py
    groups: [{name: made, generate: [wide]}, {name: given, files: data}]
"""
ECHO = "print(input())"


def kill_runs(monkeypatch, times, number=signal.SIGKILL):
    """Signals a submission's process as it is given its input, as the kernel might."""
    killed, wait = [], process.Process.wait

    def killing(self, limits, request=b""):
        if limits.time >= 60 and len(killed) < times:
            killed.append(self.pid)
            os.kill(self.pid, number)
        return wait(self, limits, request)

    monkeypatch.setattr(process.Process, "wait", killing)
    return killed


WAITS = {
    "python": "import time; time.sleep(1); print('hello x')",
    "java": 'class M { public static void main(String[] a) throws Exception { Thread.sleep(1000); System.out.println("hello x"); } }',
    "javascript": "setTimeout(() => console.log('hello x'), 1000)",
    "c": '#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(1); puts("hello x"); }',
}


@pytest.mark.parametrize(
    ("language", "number"),
    [
        *((name, signal.SIGKILL) for name in WAITS),
        ("python", signal.SIGTERM),
        ("python", signal.SIGINT),
        ("python", signal.SIGHUP),
        ("java", signal.SIGTERM),
    ],
)
def test_a_kill_from_outside_is_tried_again(make_problem, monkeypatch, language, number):
    installed(language)
    killed = kill_runs(monkeypatch, 1, number)
    judgement = judge.judge_source(make_problem(GREETING), WAITS[language], language=language)
    assert (judgement.verdict, len(killed)) == (Verdict.AC, 1), judgement.message


def test_kills_that_go_on_are_the_judges_fault(make_problem, monkeypatch):
    killed = kill_runs(monkeypatch, 99)
    judgement = judge.judge_source(make_problem(GREETING), WAITS["python"])
    assert (judgement.verdict, judgement.score, len(killed)) == (Verdict.JE, None, retries.RUNS)
    assert "from outside, by SIGKILL" in judgement.message


@pytest.fixture
def echo(write_problem, tmp_path, monkeypatch):
    """Its cases are large enough to be kept in files: one is made, and one has Windows's endings."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    files = {
        "solution_py": ECHO,
        "generator_py": "def wide(rng): return 'a' * 1_200_000",
        "data/1_in": "",
    }
    folder = write_problem(LARGE_ECHO, **files)
    for ending in ("in", "ans"):
        (folder / f"data/1.{ending}").write_bytes(b"b" * 1_200_000 + b"\r\n")
    return folder


DAMAGES = {
    "truncated": lambda path: path.write_bytes(b""),
    "altered": lambda path: path.write_bytes(b"z" + path.read_bytes()[1:]),
    "removed": Path.unlink,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_case_in_the_cache_is_built_again(cli, echo, tmp_path, damage):
    (tmp_path / "silent.py").write_text("pass")
    sources = echo / "solution.py", "silent.py"
    cli("gen", echo)
    blobs = [path for path in (cache_folder() / "blobs").iterdir() if not path.suffix]
    assert len(blobs) == 2
    for path in blobs:
        DAMAGES[damage](path)
    assert [line["score"] for line in json_lines(cli("run", echo, *sources, "--json"))] == [100, 0]


def test_a_judge_that_has_the_cases_at_hand_notices_too(echo):
    job = Job(load_problem(echo), Source("a.py", ECHO, "python"))
    with Workbench(Sandbox()) as bench:
        made, given = bench.test_set(job.problem).cases
        DAMAGES["altered"](Path(made.input.path))
        assert job.run(bench).score == 100
        DAMAGES["altered"](Path(given.input.path))
        judgement = job.run(bench)
    assert (judgement.verdict, "has changed since" in judgement.message) == (Verdict.JE, True)


def test_a_folder_in_the_cache_that_was_altered_is_made_again():
    def made():
        return Path(builds.lasting_folder("trial/a", lambda to: (to / "f").write_text("good")), "f")

    os.utime(made(), (1, 1))
    made().write_text("evil")
    os.utime(cache_folder() / "trial/a/f", (2, 2))
    assert made().read_text() == "good"


def test_a_change_to_the_code_that_makes_cases_reaches_a_warm_cache(write_problem, tmp_path):
    copy = shutil.copytree(Path(judge.__file__).parent, tmp_path / "checkout/judge")
    command = [
        sys.executable,
        "-m",
        "judge",
        "gen",
        write_problem(CONSTRAINED, solution_py=RIGHT),
        "--json",
    ]

    def count():
        return subprocess.check_output(command, cwd=copy.parent).count(b"\n")

    assert count() > 150
    (changed,) = (p for p in copy.rglob("*.py") if "\nDEFAULT_COUNT = 300\n" in p.read_text())
    changed.write_text(changed.read_text().replace("DEFAULT_COUNT = 300", "DEFAULT_COUNT = 20"))
    assert count() < 30


def test_an_answer_that_is_over_the_limit_on_output_is_refused(judged, make_problem, cli, tmp_path):
    spec = """
        format: 1
        title: T
        signature: {method: f, params: {n: int}, returns: "long[]"}
        limits: {output: 1MiB}
        reference: solution.py
        groups: [{name: g, cases: [{args: {n: 100000}}]}]
    """
    solution = "def f(n): return [10**10] * n"
    with pytest.raises(InputError, match=r"nobody could pass g/1.*'output: 4MiB' under 'limits'"):
        judged(make_problem(spec, solution_py=solution), solution)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada.py").write_text(solution)
    done = cli("grade", tmp_path / "sum", "class", "--out", "marks")
    assert (done.returncode, "nobody could pass" in done.stderr) == (2, True)
    assert judged(make_problem(spec.replace("1MiB", "4MiB")), solution).score == 100


def test_a_right_answer_that_a_language_spells_at_length_is_not_too_much(judged, make_problem):
    spec = """
        format: 1
        title: T
        signature: {method: f, params: {n: int}, returns: string}
        limits: {output: 100KiB}
        reference: solution.py
        groups: [{name: g, cases: [{args: {n: 40000}}]}]
    """
    solution = "def f(n): return 'é' * n"
    assert judged(make_problem(spec, solution_py=solution), solution).score == 100


@pytest.mark.parametrize(
    ("key", "limit", "line", "verdict"),
    [
        ("time", "0.1s", "while time.process_time() < 0.5: pass", Verdict.TLE),
        ("memory", "32MiB", "hoard = b'x' * (50 << 20)", Verdict.MLE),
        ("output", "1KiB", "print('x' * 2000)", Verdict.OLE),
    ],
)
def test_a_limit_counts_only_if_a_reference_can_keep_it(
    judged, make_problem, key, limit, line, verdict
):
    spec = FIRST_SUM.replace("time: 1s, memory: 256MiB", f"{key}: {limit}")
    heavy = first_sum(line, "return sum(numbers[:k])")
    judgement = judged(make_problem(spec + "reference: a.py", a_py=heavy), heavy)
    assert (judgement.verdict, judgement.score) == (Verdict.JE, None)
    assert f"raise '{key}' under 'limits'" in judgement.message
    assert (
        judged(make_problem(spec + "reference: [a.py, b.py]", b_py=RIGHT), heavy).verdict is verdict
    )


def test_a_reference_must_run_whole(judged, make_problem):
    judgement = judged(make_problem(CONSTRAINED, solution_py=f"{RIGHT}TABLE = [][0]"), RIGHT)
    assert (judgement.verdict, "solution.py:4" in judgement.message) == (Verdict.JE, True)


@pytest.mark.parametrize(("seconds", "alone"), [(1.15, [False, True]), (9, [False])])
def test_a_narrow_miss_of_time_is_run_again_with_the_machine_to_itself(
    judged, make_problem, monkeypatch, seconds, alone
):
    runs, once = [], retries.attempt_once

    def noting(jury, program, case):
        runs.append(program.limits.overtime == 0)
        return once(jury, program, case)

    monkeypatch.setattr(retries, "attempt_once", noting)
    text = f"import time\nwhile time.process_time() < {seconds}: sum(range(9999))\nprint('hello x')"
    assert judged(make_problem(GREETING.replace("60s", "1s")), text).verdict is Verdict.TLE
    assert runs == alone


def test_whoever_wants_the_machine_alone_waits_for_it_and_goes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    machines, order = [MachineLock() for _ in range(3)], []

    def enter(held, name):
        with held:
            order.append(name)

    waiting = threading.Thread(target=enter, args=(machines[1].alone(), "alone"))
    late = threading.Thread(target=enter, args=(machines[2].shared(), "late"))
    with machines[0].shared():
        waiting.start()
        gate = next(cache_folder().glob("*-gate.lock")).stat().st_ino
        wait_until(lambda: f":{gate} " in Path("/proc/locks").read_text())
        late.start()
        late.join(0.1)
        order.append("first")
    waiting.join()
    late.join()
    for machine in machines:
        machine.close()
    assert order == ["first", "alone", "late"]


def test_a_full_disk_is_not_the_programs_fault(judged, make_problem, monkeypatch):
    problem = make_problem()
    monkeypatch.setattr(
        os, "statvfs", lambda _: SimpleNamespace(f_blocks=9, f_bavail=0, f_frsize=1)
    )
    failed = judged(problem, first_sum("open('f', 'w')", "raise OSError(28, 'No space')"))
    assert (failed.verdict, "is full" in failed.message) == (Verdict.JE, True)
    assert judged(problem, first_sum("open('f', 'w')", "return 9")).verdict is Verdict.AC
    assert judged(problem, first_sum("return 0")).verdict is Verdict.WA


def test_a_stack_that_the_judge_was_denied_is_not_the_programs_fault(cli, write_problem, tmp_path):
    installed("c")
    (tmp_path / "a.c").write_text(
        '#include <stdio.h>\nint main() { volatile char a[20 << 20]; a[0] = 1; puts("hello x"); }'
    )

    def verdict(**options):
        [line] = json_lines(cli("run", write_problem(GREETING), "a.c", "--json", **options))
        return line["verdict"], "ulimit" in line["message"]

    assert verdict() == ("AC", False)
    small = lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))  # noqa: E731
    assert verdict(preexec_fn=small) == ("JE", True)


@pytest.mark.parametrize("language", ["c", "cpp"])
@pytest.mark.parametrize(("failures", "verdict"), [(1, Verdict.AC), (99, Verdict.JE)])
def test_a_compiler_that_the_machine_lets_down_gives_no_compile_error(
    bench, make_problem, monkeypatch, language, failures, verdict
):
    def job(mark):
        text = f"{installed(language).greeter}\n// {mark}"
        return Job(make_problem(GREETING), Source(file_name(language), text, language))

    assert job("").run(bench).verdict is Verdict.AC
    faults, run = (
        ["gcc: fatal error: cannot execute 'as': vfork failed"] * failures,
        builds.run_compiler,
    )
    with monkeypatch.context() as patch:
        patch.setattr(builds, "run_compiler", lambda *a: faults.pop() if faults else run(*a))
        assert job(failures).run(bench).verdict is verdict
    assert job(failures).run(bench).verdict is Verdict.AC


@pytest.mark.parametrize("lacking", ["VmHWM", "clear_refs"])
def test_a_proc_like_gvisors_gives_the_same_verdicts(make_problem, monkeypatch, lacking):
    pread, open_file = os.pread, os.open

    def without_peak(*args):
        return pread(*args).replace(b"\nVmHWM:", b"\nOther:")

    def without_reset(path, *args, **options):
        return open_file(str(path).replace("clear_refs", "nothing"), *args, **options)

    monkeypatch.setattr(
        os, *(("pread", without_peak) if lacking == "VmHWM" else ("open", without_reset))
    )
    assert best_meter() is PeaklessMeter
    problem = make_problem(
        FIRST_SUM.replace("256MiB", "48MiB").replace("1s", "0.3s")
        + "  - {args: {numbers: [9], k: 1}, expected: 9}"
    )
    lines = "pass", "hoard = b'x' * (45 << 20)", "while time.process_time() < 9: pass", "1 // 0"
    verdicts = [judge.judge_source(problem, first_sum(line, "return 9")).verdict for line in lines]
    assert verdicts == ["AC", "MLE", "TLE", "RTE"]


def test_a_python_without_a_limit_on_digits_can_judge(make_problem, monkeypatch):
    monkeypatch.setattr(
        connection, "_BOOT", f"import sys; del sys.set_int_max_str_digits; {connection._BOOT}"
    )
    assert judge.judge_source(make_problem(), RIGHT).verdict is Verdict.AC


def test_a_job_that_kills_its_worker_costs_no_other(make_problem):
    problem, source = (
        make_problem(),
        Source("a.py", first_sum("time.sleep(0.05)", "return 9"), "python"),
    )
    with Pool(2) as pool:
        results = list(
            pool.map(Fatal(problem, source) if n == 3 else Job(problem, source) for n in range(12))
        )
    assert [each.verdict for each in results] == ["AC"] * 3 + ["JE"] + ["AC"] * 8
