"""However the judge or its server ends, no process is left and no cache is half-written."""

import json
import os
import resource
import signal
import subprocess
import sys

import pytest
from samples import CONSTRAINED, FIRST_SUM, RIGHT, first_sum, json_lines
from waiting import family_of, is_running, wait_until

from judge.engine.job import Job
from judge.engine.workbench import Workbench
from judge.model.judgement import Verdict
from judge.model.source import Source
from judge.sandbox.launcher import Sandbox

PATIENT = FIRST_SUM.replace("time: 1s", "time: 60s")
LINGERS = first_sum(
    "import os, time",
    "open('running', 'w').close()",
    "for _ in range(1000): os.path.exists('running') and time.sleep(0.05)",
    "return 9",
)


@pytest.fixture
def start(tmp_path, write_problem):
    """Starts `judge run` on lingering sources, and gives it once they are all running."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    (tmp_path / "slow.py").write_text(LINGERS)
    started = []

    def start(count):
        command = [
            sys.executable,
            "-m",
            "judge",
            "run",
            write_problem(PATIENT),
            "--json",
            "-j",
            "2",
        ]
        process = subprocess.Popen(
            [*command, *[tmp_path / "slow.py"] * count],
            env=os.environ | {"TMPDIR": str(scratch)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        wait_until(lambda: len(list(scratch.glob("*/*/running"))) == count)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signalled_judge_leaves_nothing(start, tmp_path, number, count):
    judge = start(count)
    family = family_of(judge.pid)
    assert len(family) >= 2 * count
    judge.send_signal(number)
    _, errors = judge.communicate(timeout=30)
    assert "Traceback" not in errors
    assert judge.returncode == (-number if number == signal.SIGKILL else 128 + number)
    wait_until(lambda: not any(map(is_running, family)))
    wait_until(lambda: not any((tmp_path / "scratch").iterdir()))


def test_a_server_that_keeps_dying_is_the_judges_fault(start, tmp_path):
    judge = start(1)
    for _ in range(2):
        marker = wait_until(lambda: next((tmp_path / "scratch").glob("*/*/running"), None))
        server, child = family_of(judge.pid)
        os.kill(server, signal.SIGKILL)
        wait_until(lambda: not is_running(child) and not marker.exists())  # noqa: B023
    output, _ = judge.communicate(timeout=30)
    assert judge.returncode == 3
    assert '"verdict": "JE", "score": null' in output


def test_a_dead_server_is_replaced(make_problem):
    before = set(family_of(os.getpid()))
    job = Job(make_problem(), Source("a.py", RIGHT, "python"))
    with Workbench(Sandbox()) as bench:
        assert job.run(bench).verdict is Verdict.AC
        (server,) = filter(is_running, set(family_of(os.getpid())) - before)
        os.kill(server, signal.SIGKILL)
        assert job.run(bench).verdict is Verdict.AC


def test_a_dead_worker_costs_no_result(start, tmp_path):
    def markers():
        return set((tmp_path / "scratch").glob("*/*/running"))

    judge = start(2)
    first = markers()
    os.kill(family_of(judge.pid)[0], signal.SIGKILL)
    wait_until(lambda: markers() - first and len(markers()) == 2)
    for marker in markers():
        marker.unlink()
    output, _ = judge.communicate(timeout=60)
    assert [json.loads(line)["verdict"] for line in output.splitlines()] == ["AC", "AC"]


def test_a_full_disk_leaves_no_half_written_cache(cli, write_problem, tmp_path):
    folder = write_problem(CONSTRAINED, solution_py=RIGHT)
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    done = cli("run", folder, folder / "solution.py", "--json", env=env, preexec_fn=little_room)
    assert json_lines(done)[0]["verdict"] == "AC"
    assert [path.suffix for path in (tmp_path / "cache/judge/tests").iterdir()] == [".lock"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_that_comes_as_a_child_is_born_ends_that_child_alone(number):
    """The server is made to signal each child of its own before that child does anything."""
    script = f"""
import os, socket, marshal
from judge.sandbox import server
ours, theirs = socket.socketpair()
reading, writing = os.pipe()
order = marshal.dumps((".", [], b"", (), {{}}, 0))
socket.send_fds(ours, [len(order).to_bytes(4)], [writing, *[0] * 5])
ours.sendall(order)
fork = os.fork
def signalled():
    if (pid := fork()) == 0:
        os.kill(os.getpid(), {int(number)})
    else:
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        ours.close()
    return pid
os.fork = signalled
serving = server._Server(theirs.detach(), None)
serving.serve()
serving.kill_all()
print(os.read(reading, 999).decode())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )
    assert f"ended {-number} " in done.stdout, done
