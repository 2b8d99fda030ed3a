"""A job that kills the worker which takes it. A new worker imports it by this module's name."""

import multiprocessing
import os
import signal

from judge.engine.job import Job


class Fatal(Job, frozen=True):
    def run(self, bench):
        assert multiprocessing.parent_process(), "this is the test's own process"
        os.kill(os.getpid(), signal.SIGKILL)
