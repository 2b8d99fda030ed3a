"""An input validator: the exact layout, the constraints, and then the problem's own validator."""

import hashlib
import importlib
import sys

from judge.engine.programs.driver import validate
from judge.values.constraints import violation
from judge.values.layout.reading import misreading
from judge.values.types.base import Mismatch

FACTS = importlib.import_module("judge_facts")


def refusal(text: str, group: str) -> str | None:
    args = {"input": text}
    if FACTS.form:
        args = FACTS.form.read_args(text)
        if FACTS.form.write_args(args) != text:
            return "the spacing, or the way a value is written, is not the standard one"
    if FACTS.known and hashlib.sha256(text.encode()).hexdigest() not in FACTS.known:
        return "this is not one of the problem's inputs"
    layers = [FACTS.constraints]
    if (
        fault := misreading(FACTS.layout, layers, text)
        if FACTS.layout
        else violation(layers[0], args)
    ):
        return fault
    if not FACTS.has_module:
        return None
    module, types = importlib.import_module("jury_module"), None
    if FACTS.has_structures:
        types = FACTS.form.signature.described_types()
    return validate(module, list(args), list(args.values()), group, types)


if __name__ == "__main__":
    try:
        why = refusal(sys.stdin.buffer.read().decode(), "".join(sys.argv[1:2]))
    except Mismatch as mismatch:
        why = mismatch.explain("a value")
    except (AssertionError, ValueError, LookupError) as error:
        why = repr(error)
    if why:
        print(why, file=sys.stderr)
    sys.exit(43 if why else 42)
