"""What came of a test, as the judge's `suites/running.py` reads it."""

import re
import unittest
from typing import Any, NamedTuple

import pytest

from judge.languages.python.inside import channel, reports
from judge.suites.python.inside import watch

_FAILURES = (AssertionError, pytest.fail.Exception)
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)
# An address differs from run to run, and a student cannot give pytest options.
_NOISE = re.compile(r" at 0x[0-9a-f]+(?=>)|\n *Use -v to get more diff|, use '?-vv'? to show")
_AT_IMPORT = (
    "this happened as your file was being imported; put the lines that run your program under "
    "`if __name__ == '__main__':`"
)

units: set[str] = set()
"""The modules that the student writes, and their packages."""
folder: list[str] = []
"""The working folder, whose name is another for each student."""


class Ending(NamedTuple):
    error: BaseException | None = None
    score: float | None = None
    context: str = ""
    """What to say before the error."""


def describe(result: Ending, own_files: set[str]) -> dict[str, Any]:
    watch.check_guarded()
    error = result.error
    reply: dict[str, Any] = {"status": "passed", "score": result.score}
    if error is not None:
        reply |= {"status": _status(error), "report": _report(error, result.context, own_files)}
    if isinstance(error, SystemExit) and not error.code:
        reply["trick"] = "exit"
    if watch.found:
        trick, message = watch.found[0]
        frames = reply.get("report", {}).get("frames", [])
        reply |= {"status": "failed", "report": {"message": message, "frames": frames}}
        reply |= {"trick": trick, "is_spoiled": trick == "patch"}
        watch.found.clear()
    return reply


def _status(error: BaseException) -> str:
    if isinstance(error, _SKIPS):
        return "skipped"
    if isinstance(error, MemoryError):
        return "memory"
    return "failed" if isinstance(error, _FAILURES) else "error"


def _report(error: BaseException, context: str, own_files: set[str]) -> dict[str, Any]:
    report = reports.describe(error, channel.files)
    frames, message = report["frames"], report["message"]
    if isinstance(error, SyntaxError) and error.filename in channel.files:
        message = error.msg
        frames[:] = [[error.filename, error.lineno or 1, "", 1]]
    elif isinstance(error, SystemExit):
        message = f"exit({'' if error.code is None else repr(error.code)}) was called"
    elif isinstance(error, ModuleNotFoundError) and error.name in units:
        message = f"the tests import {error.name}, and there is no such file in your work"
    is_at_import = any(file in own_files and where == "<module>" for file, _, where, _ in frames)
    if is_at_import and isinstance(error, EOFError | SystemExit):
        message = f"{message.partition(' (there is no more')[0]}: {_AT_IMPORT}"
    if _status(error) in ("failed", "skipped"):
        report["kind"] = ""
    if context:
        cause = f"{report['kind']}: {message}".strip(": ")
        report["kind"], message = "", f"{context}{cause}"
    message = message.replace(f"{folder[0]}/", "")
    return report | {"message": _NOISE.sub("", message)}
