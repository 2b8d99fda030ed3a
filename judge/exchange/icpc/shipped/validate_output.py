"""An output validator: the problem's own checker, or else a comparison in any order."""

import importlib
import math
import sys
from pathlib import Path
from typing import Any

FACTS = importlib.import_module("judge_facts")


def arranged(value: Any, nested: bool, top: bool = True) -> Any:
    if not isinstance(value, list):
        return value
    items = [arranged(item, nested, False) for item in value]
    return sorted(items, key=lambda item: (shape_of(item), item or 0)) if top or nested else items


def shape_of(value: Any) -> str:
    """Values with the same shape can be compared with each other."""
    return (
        str([shape_of(v) for v in value])
        if isinstance(value, list)
        else str(not value) + type(value).__name__
    )


def same(one: Any, other: Any, rules: dict[str, Any]) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(
            same(one[i], other[i], rules) for i in range(len(one))
        )
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(
            one, other, rel_tol=rules["relative"] or 0, abs_tol=rules["absolute"] or 0
        )
    return bool(one == other)


def token_value(token: str, rules: dict[str, Any]) -> Any:
    try:
        return float(token) if rules["relative"] or rules["absolute"] else token
    except ValueError:
        return token


def credit(given: str, expected: Any, got: Any) -> tuple[float, str]:
    form, rules = FACTS.form, FACTS.rules
    args, has_own = {"input": given}, FACTS.has_own
    if rules["ignore_case"] and not has_own:
        expected, got = expected.lower(), got.lower()
    if form:
        plain = importlib.import_module("judge_plain")
        args = plain.read_args(given, form)
        wanted, tokens = plain.answer_type(args, form), plain.tokens_of(got, form["quoted"])
        expected = plain.read(plain.tokens_of(expected, form["quoted"]), wanted)
        try:
            got = plain.read(tokens, wanted)
        except ValueError as error:
            return 0, str(error)
        if next(tokens, None):
            return 0, "there is more output than is expected"
    elif not has_own:
        expected, got = (
            [
                [token_value(t, rules) for t in line.split()]
                for line in text.split("\n")
                if line.strip()
            ]
            for text in (expected, got)
        )
    if has_own:
        driver, own = importlib.import_module("judge_driver"), importlib.import_module("own")
        share, message = driver.check(own, args, expected, got)
        return share, message
    nested = rules["order"] == "any-nested"
    return float(same(arranged(expected, nested), arranged(got, nested), rules)), ""


if __name__ == "__main__":
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read().decode(errors="replace")
    earned, why = credit(input_file.read_text("utf-8"), answer_file.read_text("utf-8"), output)
    (feedback / "judgemessage.txt").write_text(why or ("right" if earned else "wrong"), "utf-8")
    sys.exit(42 if earned == 1 else 43)
