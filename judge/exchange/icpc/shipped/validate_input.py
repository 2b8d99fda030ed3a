"""An input validator: the exact layout, the constraints, and then the problem's own validator."""

import hashlib
import importlib
import sys

FACTS = importlib.import_module("judge_facts")


def refusal(text: str, group: str) -> str | None:
    form = FACTS.form
    args = {"input": text}
    if form:
        plain = importlib.import_module("judge_plain")
        args = plain.read_args(text, form)
        if plain.write_args(list(args.values()), form) != text:
            return "the spacing, or the way a value is written, is not the standard one"
        importlib.import_module("judge_constraints").check(**args)
    if FACTS.known:
        is_known = hashlib.sha256(text.encode()).hexdigest() in FACTS.known
        return None if is_known else "this is not one of the problem's inputs"
    if not FACTS.has_own:
        return None
    driver, own = importlib.import_module("judge_driver"), importlib.import_module("own")
    reason: str | None = driver.validate(own, list(args), list(args.values()), group)
    return reason


if __name__ == "__main__":
    try:
        why = refusal(sys.stdin.buffer.read().decode(), "".join(sys.argv[1:2]))
    except (AssertionError, ValueError, LookupError) as error:
        why = repr(error)
    if why:
        print(why, file=sys.stderr)
    sys.exit(43 if why else 42)
