"""Makes a whole program of the function in solution.py: reads its arguments, prints its answer."""

import builtins
import contextlib
import importlib
import json
import sys
import threading
from typing import Any

from judge.languages.python.inside.calling import Calling
from judge.languages.python.inside.nodes import Unrepresentable, new_classes
from judge.languages.python.inside.prelude import provide
from judge.values.signature import Args
from judge.values.types.base import Mismatch

FACTS = importlib.import_module("judge_facts")


def answer(args: Args) -> Any:
    vars(builtins).update(provide(set(FACTS.names)), **new_classes())
    scope = vars(importlib.import_module("solution"))
    calling = Calling(FACTS.described, files=())
    given = calling.arguments(json.loads(json.dumps(list(args.values()))), scope)
    # Through JSON, as in the judge.
    return json.loads(json.dumps(calling.call(given, scope)(), default=_unknown))


def _unknown(value: object) -> Any:
    """Of no type that a signature has."""
    return {"type": type(value).__name__}


def main(finished: list[bool]) -> None:
    args = FACTS.form.read_args(sys.stdin.buffer.read().decode())
    try:
        with contextlib.redirect_stdout(sys.stderr):
            value = answer(args)
        text = FACTS.form.write_answer(args, value)
    except Unrepresentable as fault:
        text = f"wrong type: returned {fault}\n"
    except Mismatch as mismatch:
        text = f"wrong type: {mismatch.explain('the answer')}\n"
    sys.stdout.buffer.write(text.encode(errors="replace"))
    finished.append(True)


if __name__ == "__main__":
    # PyPy sets memory aside for the whole depth at once.
    is_pypy = hasattr(sys, "pypy_version_info")
    sys.setrecursionlimit(20_000 if is_pypy else 250_000)
    getattr(sys, "set_int_max_str_digits", int)(0)
    threading.stack_size((24 if is_pypy else 64) << 20)
    outcome: list[bool] = []
    thread = threading.Thread(target=main, args=(outcome,))
    thread.start()
    thread.join()
    sys.exit(0 if outcome else 1)
