"""Makes a whole program of the function in solution.py: reads its arguments, prints its answer."""

import builtins
import contextlib
import importlib
import json
import sys
import threading
from typing import Any

from judge.languages.python.inside.nodes import build, flatten, new_classes
from judge.languages.python.inside.prelude import provide
from judge.values.signature import CALLS, Args, Signature
from judge.values.types.base import Mismatch
from judge.values.types.calls import Param
from judge.values.types.scalars import Void

FACTS = importlib.import_module("judge_facts")


def answer(signature: Signature, args: Args) -> Any:
    vars(builtins).update(provide(set(FACTS.names)), **new_classes())
    scope = vars(importlib.import_module("solution"))
    methods = {method.name: method for method in signature.methods}

    def built(params: tuple[Param, ...], values: list[Any]) -> Args:
        typed = zip(params, values, strict=True)
        return {name: build(value, type.described(), scope) for (name, type), value in typed}

    def call(function: Any, name: str, values: list[Any]) -> Any:
        given, returns = built(methods[name].params, values), methods[name].returns
        result = function(*given.values())
        if signature.changes:
            result, returns = given[signature.changes], signature.answer_type(args)
        if returns == Void():
            return None
        # Through JSON, as in the judge: a tuple is a list, and a later call cannot change it.
        return json.loads(json.dumps(flatten(result, returns.described()), default=_unknown))

    if signature.constructor is None:
        (name,) = methods
        owner = signature.class_name
        function = getattr(scope[owner](), name) if owner else scope[name]
        return call(function, name, list(args.values()))
    start = built(signature.constructor, list(args.values())[:-1])
    target = scope[str(signature.class_name)](*start.values())
    return [call(getattr(target, name), name, values) for name, *values in args[CALLS]]


def _unknown(value: object) -> Any:
    """Of no type that a signature has."""
    return {"type": type(value).__name__}


def main(finished: list[bool]) -> None:
    args = FACTS.form.read_args(sys.stdin.buffer.read().decode())
    with contextlib.redirect_stdout(sys.stderr):
        value = answer(FACTS.form.signature, args)
    try:
        text = FACTS.form.write_answer(args, value)
    except Mismatch as mismatch:
        text = f"wrong type: {mismatch.explain('the answer')}\n"
    sys.stdout.buffer.write(text.encode(errors="replace"))
    finished.append(True)


if __name__ == "__main__":
    sys.setrecursionlimit(250_000)
    threading.stack_size(64 << 20)
    outcome: list[bool] = []
    thread = threading.Thread(target=main, args=(outcome,))
    thread.start()
    thread.join()
    sys.exit(0 if outcome else 1)
