"""Makes a whole program of the function in solution.py: reads its arguments, prints its answer."""

import builtins
import contextlib
import copy
import importlib
import sys
import threading
from typing import Any

FACTS = importlib.import_module("judge_facts")
nodes, plain, prelude = (
    importlib.import_module(f"judge_{n}") for n in ("nodes", "plain", "prelude")
)


def answer(form: dict[str, Any], args: dict[str, Any]) -> Any:
    vars(builtins).update(prelude.provide(set(FACTS.names)), **nodes.new_classes())
    scope = vars(importlib.import_module("solution"))
    methods = {method["name"]: method for method in form["methods"]}

    def call(function: Any, name: str, values: list[Any]) -> Any:
        params, returns = methods[name]["params"], methods[name]["returns"]
        given = {p["name"]: nodes.build(v, p["type"], scope) for p, v in zip(params, values)}  # noqa: B905
        result = function(*given.values())
        if form["changes"]:
            return nodes.flatten(given[form["changes"]], form["answer"])
        return None if returns["kind"] == "void" else copy.deepcopy(nodes.flatten(result, returns))

    if form["answer"]:
        (name,) = methods
        function = getattr(scope[form["class"]](), name) if form["class"] else scope[name]
        return call(function, name, list(args.values()))
    *start, _ = (nodes.build(args[name], type, scope) for name, type in form["params"].items())
    target = scope[form["class"]](*start)
    return [call(getattr(target, name), name, values) for name, *values in args["calls"]]


def main(finished: list[bool]) -> None:
    form = FACTS.form
    args = plain.read_args(sys.stdin.buffer.read().decode(), form)
    wanted = plain.answer_type(args, form)
    with contextlib.redirect_stdout(sys.stderr):
        value = answer(form, args)
    try:
        text = plain.write(value, wanted)
    except TypeError as error:
        text = f"wrong type: {error}"
    sys.stdout.buffer.write(f"{text}\n".encode())
    finished.append(True)


if __name__ == "__main__":
    sys.setrecursionlimit(250_000)
    threading.stack_size(64 << 20)
    outcome: list[bool] = []
    thread = threading.Thread(target=main, args=(outcome,))
    thread.start()
    thread.join()
    sys.exit(0 if outcome else 1)
