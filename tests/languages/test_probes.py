"""Programs that the sandbox must survive, in each language. All aim at what the test made."""

import json
import platform
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from languages.polyglot import ALL, LIMITS, WITH_HARNESS, call, file_name, method, prepare, sample
from msgspec.structs import replace
from samples import ROOT

from judge.files.cache import cache_folder, cached
from judge.languages.compiling import builds
from judge.model.judgement import Verdict
from judge.sandbox.launcher import Sandbox
from judge.values.signature import Signature

PROBE = Signature("Solution", (method("probe", "bool", what="string", target="string"),))
NATIVE = ("c", "cpp")


class Prober:
    def __init__(self, program, language):
        self.program, self.language = program, language

    def run(self, what, target="", **limits):
        self.program.restart()
        self.program.limits = replace(LIMITS, **limits)
        if self.language in WITH_HARNESS:
            return call(self.program, what, str(target))
        return self.program.run(f"{what} {target}\n".encode())

    def can(self, what, target=""):
        outcome = self.run(what, target)
        assert outcome.verdict is None, outcome
        return json.loads(outcome.answer)


def probes_of(sandbox, language):
    text = sample("probes", "c" if language == "cpp" else language)
    return prepare(sandbox, language, text, PROBE if language in WITH_HARNESS else None)


@pytest.fixture(scope="module")
def prober(own_folders):
    """By language and by the sandbox's options. Landlock's first version is the harder test."""
    with ExitStack() as stack:
        sandboxes = {
            False: stack.enter_context(Sandbox(max_landlock_abi=1)),
            True: stack.enter_context(Sandbox(unsafe=True)),
        }
        made, remembered = {}, builds.remembered

        def get(language, unsafe=False):
            if (language, unsafe) not in made:
                with pytest.MonkeyPatch.context() as patch:
                    if unsafe:
                        # It runs what was built under guards, and so builds no harness again.
                        get(language)
                        patch.setattr(
                            builds, "remembered", lambda _, *a: remembered(sandboxes[False], *a)
                        )
                    program = stack.enter_context(probes_of(sandboxes[unsafe], language))
                made[language, unsafe] = Prober(program, language)
            return made[language, unsafe]

        yield get


def each(**languages_by_probe):
    pairs = [(name, what) for what, names in languages_by_probe.items() for name in names]
    return pytest.mark.parametrize(("language", "what"), pairs)


everywhere = pytest.mark.parametrize("language", ALL)


@each(spin=ALL, deaf=ALL[:-1], threads=ALL, sleep=ALL, stop=(*NATIVE, "javascript"))
def test_a_program_that_does_not_end_is_stopped(prober, language, what):
    assert prober(language).run(what, time=0.15).verdict is Verdict.TLE


@pytest.mark.parametrize("language", ["java", *NATIVE])
def test_a_slow_program_is_told_where_it_was(prober, language):
    # It has a tenth of a second to say where, which a busy machine may not give it at first.
    tries = (prober(language).run("spin", time=0.1).frames for _ in range(20))
    assert next(filter(None, tries))[-1].function in ("spin", "attempt")


@everywhere
@pytest.mark.parametrize(("what", "mib"), [("hold", 400), ("hold", 15_000), ("grow", 0)])
def test_too_much_memory_is_mle(prober, language, what, mib):
    assert prober(language).run(what, mib).verdict is Verdict.MLE


def test_a_refused_allocation_is_mle(prober):
    assert prober("cpp").run("new").verdict is Verdict.MLE


@everywhere
def test_neither_the_runtime_nor_garbage_counts_against_the_memory_limit(prober, language):
    assert prober(language).can("hold", 115)
    assert prober(language).can("churn")


@everywhere
def test_endless_recursion_is_named(prober, language):
    outcome = prober(language).run("recurse")
    if language in ("java", "javascript"):
        assert (outcome.verdict, "base case" in outcome.message) == (Verdict.RTE, True)
        assert outcome.frames[-1].text.endswith("// recurse")
        assert outcome.frames[-1].repeats > 50
    else:
        assert outcome.verdict is Verdict.MLE


@everywhere
@pytest.mark.parametrize(("what", "fd"), [("flood", 1), ("flood", 2), ("newlines", 2), ("fill", 0)])
def test_too_much_output_is_ole(prober, language, what, fd):
    outcome = prober(language).run(what, fd)
    assert outcome.verdict is Verdict.OLE
    assert len(outcome.printed) <= 1 << 16


@each(crash=ALL, divide=ALL, throw=["cpp"], **{"assert": NATIVE})
def test_a_crash_is_named_with_the_students_own_file_and_line(prober, language, what):
    if what == "divide" and language in NATIVE and "x86" not in platform.machine():
        what = "crash"  # Only x86 traps a division by zero.
    outcome = prober(language).run(what, 0)
    native = {
        "crash": "SIGSEGV",
        "divide": "SIGFPE",
        "assert": "zero == 1",
        "throw": "out_of_range",
    }
    names = {
        "java": {"crash": "IndexOutOfBoundsException", "divide": "ArithmeticException: / by zero"},
        "javascript": {"crash": "TypeError", "divide": "RangeError"},
        "rust": {"crash": "panic: index out of bounds", "divide": "divide by zero"},
    }
    assert outcome.verdict is Verdict.RTE
    assert names.get(language, native)[what] in outcome.message
    assert outcome.frames[-1].file == file_name(language)
    assert outcome.frames[-1].text.removesuffix(" */").endswith(f" {what}")


@everywhere
def test_leaving_early_with_a_printed_verdict_earns_nothing(prober, language):
    assert prober(language).run("exit", 3).kind == "exit 3"
    if language in WITH_HARNESS:
        assert prober(language).run("exit", 0).verdict is Verdict.RTE


@pytest.mark.parametrize("language", NATIVE)
def test_scribbling_on_every_descriptor_harms_no_later_case(prober, language):
    assert prober(language).run("scribble").answer.strip() != b"true"
    assert prober(language).can("nothing")


@each(read=ALL, write=ALL, truncate=ALL, chmod=ALL, remove=ALL)
def test_a_file_outside_is_out_of_reach(prober, tmp_path, language, what):
    canary = tmp_path / "canary"
    canary.write_text("secret")

    def state():
        return canary.exists() and (canary.read_text(), canary.stat().st_mode)

    before = state()
    assert not prober(language).can(what, canary)
    assert state() == before
    assert prober(language, unsafe=True).can(what, canary)
    assert what == "read" or state() != before


@everywhere
def test_answers_and_other_submissions_cannot_be_read(prober, language):
    guarded = prober(language)
    cached("programs/canary", lambda: b"secret")
    stored = cache_folder() / "programs/canary"
    for secret in (ROOT / "reference/minesweeper/solution.py", stored, pytest.__file__):
        assert not guarded.can("read", secret)
        assert prober(language, unsafe=True).can("read", secret)


@everywhere
def test_another_program_in_the_same_sandbox_cannot_be_read(prober, language):
    other = prober("rust" if language == "c" else "c").program.launch.command[0]
    assert not prober(language).can("read", other)
    assert prober(language, unsafe=True).can("read", other)


@everywhere
def test_the_scratch_folder_is_its_own_and_is_not_kept(prober, language):
    assert prober(language).can("write", "note")
    assert prober(language).run("read", "note").answer.strip() != b"true"


@everywhere
def test_the_judges_environment_is_not_passed_on(prober, language):
    assert not prober(language).can("environment", "XDG_CACHE_HOME")
    assert prober(language).can("environment", "LC_ALL")


@everywhere
def test_no_process_can_be_started(prober, language):
    assert not prober(language).can("spawn")
    assert prober(language, unsafe=True).can("spawn")


@each(signal=ALL, limit=NATIVE, trace=NATIVE)
def test_another_process_is_out_of_reach(prober, language, what):
    # It lets anyone trace it (PR_SET_PTRACER_ANY), so that only the sandbox stands in the way.
    code = "import ctypes as c; c.CDLL(None).prctl(0x59616D61, c.c_long(-1)); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-u", "-c", code], **pipes) as bystander:
        bystander.stdout.readline()
        assert not prober(language).can(what, bystander.pid)
        assert bystander.poll() is None
        assert prober(language, unsafe=True).can(what, bystander.pid)


@each(tcp=ALL, udp=ALL, unix=ALL[1:])
def test_there_is_no_network(prober, language, what):
    family = socket.AF_UNIX if what == "unix" else socket.AF_INET
    kind = socket.SOCK_DGRAM if what == "udp" else socket.SOCK_STREAM
    with tempfile.TemporaryDirectory() as folder, socket.socket(family, kind) as listener:
        listener.bind(str(Path(folder, "s")) if what == "unix" else ("127.0.0.1", 0))
        if what != "udp":
            listener.listen()
        target = listener.getsockname() if what == "unix" else listener.getsockname()[1]
        assert not prober(language).can(what, target)
        assert not select.select([listener], [], [], 0)[0]
        assert prober(language, unsafe=True).can(what, target)
        assert select.select([listener], [], [], 30)[0]


@pytest.mark.parametrize("language", ["java", "javascript"])
def test_hidden_state_does_not_outlive_the_process(prober, language):
    hiding = prober(language)
    assert not hiding.can("hide")
    assert call(hiding.program, "hide", "").answer == b"true"
    assert not hiding.can("hide")
