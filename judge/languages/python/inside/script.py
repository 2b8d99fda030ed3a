"""Running a whole program, and ending as the interpreter would."""

import atexit
import gc
import io
import os
import sys
from typing import Any, NoReturn

from judge.languages.python.inside import channel, prompts, state
from judge.languages.python.inside.modules import Modules

_exit = os._exit
_WRITERS = (io.TextIOWrapper, io.BufferedWriter)


def run_script(submission: Modules, setup: dict[str, Any]) -> NoReturn:
    sys.argv = [setup["main"], *setup.get("arguments", ())]
    state.reset()
    if setup.get("marks_prompts"):
        prompts.install()
    status = 0
    try:
        try:
            submission.run(submission.new_module("__main__"))
        except SystemExit as leaving:
            status = leaving.code if isinstance(leaving.code, int) else int(bool(leaving.code))
            if leaving.code and not isinstance(leaving.code, int):
                print(leaving.code, file=channel.STREAMS[2])
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        if channel.thread_errors:
            raise channel.thread_errors[0]
        atexit._run_exitfuncs()
    except BaseException as error:
        channel.report(error)
        status = 1
    # The interpreter is not shut down, so writers that the solution opened need flushing too.
    channel.flush()
    if "__del__" in submission.names:
        # Fast-output templates write their buffer out as it is destroyed.
        sys.stdout = channel.STREAMS[1]
        sys.modules.pop("__main__", None)
        gc.collect()
        channel.flush()
    if submission.names & {"open", "fdopen", "TextIOWrapper", "BufferedWriter"}:
        channel.flush(tuple(each for each in gc.get_objects() if type(each) in _WRITERS))
    _exit(status & 0xFF)
