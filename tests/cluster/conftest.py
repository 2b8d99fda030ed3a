"""A Redis of the test's own on loopback, and workers that share no cache with the judge."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from waiting import wait_until

PASSWORD = "made-up-secret"


class Cluster:
    def __init__(self, folder):
        self.folder, self.workers, self.server = folder, [], None
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}"

    def start_redis(self, *options):
        settings = [
            "--bind",
            "127.0.0.1",
            "--requirepass",
            PASSWORD,
            "--save",
            "",
            "--dir",
            self.folder,
        ]
        log = self.folder / f"redis-{os.urandom(4).hex()}.log"
        log.touch()
        command = ["redis-server", *settings, "--logfile", log, *(options or ["--port", self.port])]
        self.server = subprocess.Popen(list(map(str, command)))
        wait_until(lambda: "ready to accept" in log.read_text().lower())

    def stop_redis(self):
        self.server.kill()
        self.server.wait()

    def worker(self, name="one", cores=1, url=None, stderr=None):
        home = self.folder / f"{name}-{len(self.workers)}"
        (scratch := home / "scratch").mkdir(parents=True)
        env = os.environ | {
            "XDG_CACHE_HOME": str(home),
            "TMPDIR": str(scratch),
            "JUDGE_BROKER": url or self.url,
        }
        command = [
            sys.executable,
            "-m",
            "judge",
            "worker",
            "--name",
            name,
            "-j",
            str(cores),
            "-l",
            "python",
        ]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                command, env=env, stdout=log, stderr=stderr or log, start_new_session=True
            )
        process.home, process.scratch = home, scratch
        self.workers.append(process)
        return process

    def kill(self, worker):
        """Its process group is its own: the test gave it a new session."""
        with suppress(ProcessLookupError):
            os.killpg(worker.pid, signal.SIGKILL)
        worker.wait()


@pytest.fixture
def bare_cluster(tmp_path):
    pytest.importorskip("redis", reason="needs the extra 'cluster'")
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server")
    cluster = Cluster(tmp_path)
    yield cluster
    for worker in cluster.workers:
        if worker.returncode is None:
            cluster.kill(worker)
    if cluster.server:
        cluster.stop_redis()


@pytest.fixture
def cluster(bare_cluster):
    bare_cluster.start_redis()
    return bare_cluster


@pytest.fixture
def pool(cluster):
    from judge.cluster.pool import RemotePool

    told = []
    with RemotePool(cluster.url, told.append) as pool:
        pool.told = told
        yield pool
