"""The small server for commands keeps the promises of the Python one, which stands in for it."""

import os
import select
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from judge.model.errors import JudgeError
from judge.model.limits import MIB, Limits
from judge.sandbox import spawner
from judge.sandbox.launcher import Sandbox
from judge.sandbox.policy import Launch, Policy, system_libraries
from judge.sandbox.process import Breach

TOOLS = Policy(executable=(*system_libraries(), "/usr/bin", "/bin"), processes=True)


def need_cc():
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")


@pytest.fixture(params=["native", "python"])
def sandbox(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(spawner, "built", lambda *_: b"")
    else:
        need_cc()
    with Sandbox() as made:
        assert made.server(None)._is_native == (request.param == "native")
        yield made


def shell(sandbox, script, seconds=10.0, policy=TOOLS):
    limits = Limits(seconds, 64 * MIB)
    launch = Launch(policy, ("/bin/sh", "-c", script, "é", ""), (("WORD", "a=b"),))
    with closing(sandbox.spawn(launch, limits)) as process:
        return process.wait(limits)


def test_a_command_gets_its_arguments_variables_limits_and_scratch(sandbox):
    run = shell(sandbox, 'echo $0 $# $WORD; ulimit -n; [ "$PWD" = "$HOME" ] && exit 7')
    assert (run.printed.decode(), run.exit_status) == ("é 1 a=b\n256\n", 7)
    assert shell(sandbox, "kill -PIPE $$").exit_status == -signal.SIGPIPE


def test_it_has_five_descriptors_no_capability_and_its_filter(sandbox):
    looking = Policy(readable=("/proc",), executable=TOOLS.executable, processes=True)
    run = shell(sandbox, "ls /proc/$$/fd; echo; cat /proc/$$/status", policy=looking)
    descriptors, status = run.printed.decode().split("\n\n")
    fields = dict(line.split(":\t") for line in status.splitlines())
    assert descriptors.split() == list("01234")
    assert [int(fields[name]) for name in ("CapPrm", "NoNewPrivs", "Seccomp")] == [0, 1, 2]


def test_files_outside_are_refused(sandbox, tmp_path):
    assert shell(sandbox, f"echo x > {tmp_path}/new").exit_status
    assert not (tmp_path / "new").exists()


def test_a_compiler_that_hangs_is_stopped_with_its_children(sandbox):
    reading, writing = os.pipe()
    launch = Launch(TOOLS, ("/bin/sh", "-c", "sleep 60 & sleep 60"))
    with closing(sandbox.spawn(launch, Limits(), stdout=writing)) as process:
        os.close(writing)
        assert process.wait(Limits(time=0.1)).breach is Breach.WAITING
    with open(reading, "rb") as pipe:
        assert select.select([pipe], [], [], 30)[0]


def test_a_command_that_cannot_start_is_the_judges_fault(sandbox):
    with (
        pytest.raises(JudgeError, match="could not start"),
        closing(sandbox.spawn(Launch(TOOLS, ("/no/such/tool",)), Limits())) as process,
    ):
        process.wait(Limits())
    assert shell(sandbox, "true").exit_status == 0


def test_when_the_judge_is_killed_no_process_or_file_is_left(tmp_path):
    need_cc()
    code = """if True:
        import sys
        from judge.model.limits import Limits
        from judge.sandbox.launcher import Sandbox
        from judge.sandbox.policy import Launch, Policy, system_libraries
        policy = Policy(executable=(*system_libraries(), "/usr/bin", "/bin"), processes=True)
        script = "mkdir -p a/b/c/d; echo > a/b/c/d/e; (umask 777; mkdir a/shut); echo; sleep 60"
        sandbox = Sandbox()
        process = sandbox.spawn(Launch(policy, ("/bin/sh", "-c", script)), Limits(), stdout=1)
        print(sandbox.server(None)._process.pid, file=sys.stderr, flush=True)
        sys.stdin.read()"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, **pipes) as judge:
        server = os.pidfd_open(int(judge.stderr.readline()))
        judge.stdout.readline()
        assert list(tmp_path.glob("*/*/a/b/c/d/e"))
        judge.kill()
        assert select.select([server], [], [], 30)[0]
        assert select.select([judge.stdout], [], [], 30)[0]
        os.close(server)
    assert not list(tmp_path.iterdir())
