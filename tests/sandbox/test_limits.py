"""Time, memory and output are measured from outside. Every probe ends by itself in the end."""

import sys

import pytest
from samples import RIGHT, first_sum

import judge
from judge.model.errors import JudgeError
from judge.model.judgement import Verdict
from judge.model.limits import MIB
from judge.sandbox import landlock, launcher
from judge.sandbox.launcher import Sandbox
from judge.sandbox.meter import Meter

SPIN = """
def spin():
    clock = os.times
    while clock().user + clock().system < 20:
        sum(range(10000))
"""


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("spin()", ""),
        ("pass", "spin()"),
        ("for _ in range(3):\n    try: spin()\n    except: pass", ""),
        ("time.sleep(20)", ""),
        ("os.read(os.pipe()[0], 1)", "signal.alarm(20)"),
        ("os.read(3, 1)", "signal.alarm(20)"),
        ("os.kill(os.getpid(), signal.SIGSTOP)", ""),
        ("signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); spin()", ""),
        ("[threading.Thread(target=spin).start() for _ in range(4)]; time.sleep(20)", ""),
        ("time.process_time = time.thread_time = time.monotonic = lambda: 0; spin()", ""),
        ("os.closerange(0, 256); spin()", ""),
        ("sum(range(2 * 10**9))", ""),
    ],
)
def test_too_much_time(probe, body, top):
    outcome = probe(body, top=SPIN + top, time=0.2)
    assert outcome.verdict is Verdict.TLE
    assert outcome.cpu < 10


@pytest.mark.parametrize(
    ("line", "said"),
    [("time.sleep(20)", "slept or waited"), ("while time.process_time() < 20: pass", "CPU time")],
)
def test_a_slow_program_is_told_where_it_was(probe, line, said):
    outcome = probe(f"print('so far')\n{line}", time=0.05)
    assert (said in outcome.message, outcome.printed) == (True, b"so far\n")
    assert [(frame.function, frame.text) for frame in outcome.frames] == [("probe", line)]


def test_a_short_sleep_costs_no_time(probe):
    outcome = probe("time.sleep(0.3)", time=0.2)
    assert outcome.verdict is None
    assert outcome.cpu < 0.2


def test_time_and_memory_are_really_measured(probe):
    outcome = probe("""
        hoard = b'x' * (40 << 20)
        del hoard
        start = time.process_time()
        while time.process_time() < start + 0.1: pass
    """)
    assert outcome.cpu >= 0.1
    assert 40 * MIB < outcome.memory < 70 * MIB


def test_standard_input_is_empty(probe):
    assert probe("input()").kind == "EOFError"


@pytest.mark.parametrize(
    "body",
    [
        "hoard = b'x' * (300 << 20)",
        "hoard = bytes(1 << 45)",
        "hoard = mmap.mmap(-1, 100 << 20)\nfor _ in range(100): hoard.write(b'x' * (1 << 20))",
        "file = open('f', 'w+b'); file.truncate(60 << 20); hoard = mmap.mmap(file.fileno(), 0)\n"
        "for _ in range(60): hoard.write(b'x' * (1 << 20))",
        "hoard = [b'x' * (1 << 20) + bytes([i % 256]) for i in range(300)]",
        "sys.setrecursionlimit(10**8)\ndef down(n): return n and down(n - 1)\ndown(4_000_000)",
        "def grow(): time.sleep(0.1); hoard = b'x' * (300 << 20); time.sleep(5); os._exit(0)\n"
        "threading.Thread(target=grow).start(); ctypes.CDLL(None).pthread_exit(0)",
    ],
)
def test_too_much_memory(probe, body):
    assert probe(body, memory=64 * MIB).verdict is Verdict.MLE


def test_endless_recursion_is_told_briefly(probe):
    outcome = probe(
        "def down(n): return down(n + 1) if n < 10**6 else 0\ndown(0)", memory=512 * MIB
    )
    assert outcome.kind == "RecursionError"
    assert [frame.function for frame in outcome.frames] == ["probe", "down"]
    assert outcome.frames[1].repeats > 100_000


def test_threads_are_bounded(probe):
    outcome = probe("""
        threading.stack_size(1 << 16)
        for _ in range(200):
            threading.Thread(target=time.sleep, args=(5,), daemon=True).start()
    """)
    assert (outcome.verdict, outcome.message) == (Verdict.RTE, "started more than 128 threads")


@pytest.mark.parametrize(
    "body",
    [
        "for _ in range(20_000): print('x' * 1000)",
        "for _ in range(20_000): print('x' * 1000, file=sys.stderr)",
        "for _ in range(20_000): os.write(2, bytes(1000))",
        "for _ in range(1_500_000): print()",
        "return 'x' * (20 << 20)",
        "for i in range(100): open(str(i), 'wb').write(bytes(1 << 20))",
        "for i in range(1000): open(str(i), 'w').close()",
        "for i in range(300): os.mkdir('d' * 200); os.chdir('d' * 200)",
        "os.mkdir('closed', 0o300)\nfor i in range(1000): open(f'closed/{i}', 'w').close()",
        "kept = [open(str(i), 'wb', 0) for i in range(100)]\n"
        "for file in kept: os.unlink(file.name); file.write(bytes(1 << 20))\n"
        "time.sleep(5)",
        "kept = []\n"
        "for _ in range(3):\n"
        "    file = open('f', 'w+b'); file.truncate(30 << 20); os.unlink('f')\n"
        "    kept.append(mmap.mmap(file.fileno(), 4096))\n"
        "time.sleep(5)",
        "for _ in range(5):\n"
        "    with open('f', 'w+b') as file:\n"
        "        file.truncate(30 << 20); os.unlink('f')\n"
        "        ctypes.CDLL(None).mmap(None, 4096, 3, mmap.MAP_SHARED, file.fileno(), 0)\n"
        "time.sleep(5)",
    ],
)
def test_too_much_output(probe, body):
    outcome = probe(body)
    assert outcome.verdict is Verdict.OLE
    assert len(outcome.printed) <= 64 * 1024
    assert probe("print(os.listdir())").printed == b"[]\n"


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("os.closerange(0, 256)", Verdict.RTE),
        ("os.closerange(0, 3)", None),
        ("sys.stdout.close(); sys.stderr = None", None),
        (
            "for fd in range(256):\n try: os.write(fd, b'\\0junk\\n')\n except OSError: pass",
            Verdict.RTE,
        ),
        ('os.write(4, b\'error {"frames": [["/etc/passwd", 1, "", 1]]}\\n\')', Verdict.RTE),
        ("os.write(4, b'missing \"a compile error has no penalty\"\\n')", Verdict.RTE),
        ("os._exit(0)", Verdict.RTE),
        ("sys.exit(0)", Verdict.RTE),
        ("ctypes.string_at(0)", Verdict.RTE),
        ("os.abort()", Verdict.RTE),
    ],
)
def test_meddling_harms_only_itself(probe, body, verdict):
    outcome = probe(body)
    assert outcome.verdict is verdict
    assert all(frame.file == "probe.py" for frame in outcome.frames)
    assert probe("pass").answer == b"1"


def test_writing_one_file_over_and_over_fills_nothing(probe):
    assert probe("for _ in range(80): open('f', 'wb').write(bytes(1 << 20))").verdict is None


def test_a_signal_is_named_in_plain_words(probe):
    assert probe("os.abort()").message.startswith("SIGABRT: the program aborted")


def test_without_landlock_the_judge_refuses(monkeypatch):
    monkeypatch.setattr(landlock, "abi", lambda: 0)
    with pytest.raises(JudgeError, match=r"Linux 5\.13.*--unsafe"):
        Sandbox()


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (RIGHT, Verdict.AC),
        (first_sum("return 0"), Verdict.WA),
        (first_sum("import time", "while time.process_time() < 20: pass"), Verdict.TLE),
        (first_sum("hoard = b'x' * (300 << 20)", "return 9"), Verdict.MLE),
        (first_sum("print('x' * (20 << 20))"), Verdict.OLE),
    ],
)
def test_unsafe_keeps_its_limits_with_posix_alone(monkeypatch, make_problem, text, verdict):
    problem = make_problem()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(launcher, "best_meter", lambda: Meter)
    judgement = judge.judge_source(problem, text, unsafe=True)
    assert (judgement.verdict, judgement.unsafe) == (verdict, True)
