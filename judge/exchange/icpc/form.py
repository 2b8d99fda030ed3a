"""The plain standard-input form of a function problem: its layout, its words, its constraints."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from judge.model.case import Case
from judge.model.signature import Signature, Type
from judge.problem.bounds import Expression, Range
from judge.problem.constraints import FREE, Constraint
from judge.problem.inputs import decode_answer, decode_args
from judge.problem.problem import Problem

Form = dict[str, Any]
"""What shipped/plain.py reads and writes by."""

_NOUNS = {"int": "a whole number", "long": "a whole number", "double": "a number"}
_NOUNS |= {
    "bool": "`true` or `false`",
    "char": "a character",
    "string": "a string",
    "void": "`null`",
}
_SYMBOLS = {"Add": "+", "Sub": "-", "Mult": "*", "FloorDiv": "//", "Mod": "%", "Pow": "**"}


def form_of(problem: Problem, signature: Signature, cases: Sequence[Case]) -> Form:
    inputs = [decode_args(signature, case.input) for case in cases]
    answers = [decode_answer(signature, case.expected) for case in cases]
    quoted = any(map(_needs_quotes, (*answers, *(list(args.values()) for args in inputs))))

    def marked(type: Type, values: list[Any] | None = None) -> Form:
        is_table = type.kind == type.inner.kind == "array" and not (
            type.nullable or type.inner.nullable
        )
        return {
            **msgspec.to_builtins(type),
            "element": type.element and marked(type.element),
            "methods": [method(each) for each in type.methods],
            "quoted": quoted,
            "table": is_table
            and values is not None
            and all(len(set(map(len, v))) < 2 for v in values),
        }

    def method(each: Any) -> Form:
        params = [{"name": param.name, "type": marked(param.type)} for param in each.params]
        return {"name": each.name, "params": params, "returns": marked(each.returns)}

    # Another right answer to a problem with its own checker need not be a table too.
    answer = marked(signature.answer_type({"calls": []}), None if problem.checker else answers)
    return {
        "class": signature.class_name,
        "changes": signature.changes,
        "methods": [method(each) for each in signature.methods],
        "params": {
            p.name: marked(p.type, [args[p.name] for args in inputs]) for p in signature.params
        },
        "answer": answer if signature.constructor is None else None,
        "quoted": quoted,
    }


def _needs_quotes(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_needs_quotes, value))
    return isinstance(value, str) and (value == "null" or not re.fullmatch("[!-~]+", value))


def describe(form: Form) -> str:
    """The Input and Output sections of the statement."""
    lines = ["## Input", "", "The arguments follow one another, each beginning on a new line.", ""]
    lines += [f"- `{name}`: {_layout(type)}." for name, type in form["params"].items()]
    if form["quoted"]:
        lines += ["", "Strings and characters are written in double quotes, as in JSON."]
    answer = _layout(form["answer"]) if form["answer"] else "each call's result, or `null` for none"
    what = f"the final `{form['changes']}`" if form["changes"] else "the answer"
    return "\n".join([*lines, "", "## Output", "", f"Print {what}: {answer}.", ""])


def _layout(type: Form) -> str:
    kind, item = type["kind"], type["element"]
    if kind in _NOUNS:
        text = _NOUNS[kind]
    elif kind == "call":
        calls = (" ".join([m["name"], *(p["name"] for p in m["params"])]) for m in type["methods"])
        text = " or ".join(f"`{call}`" for call in calls)
    elif item is None:
        order = (
            "in order" if kind == "ListNode" else "in level order, with `null` for a missing child"
        )
        text = f"a count, then on one line that many values, {order}"
    elif type["table"]:
        text = f"the numbers of rows and of columns, then a line for each row, {_items(item)}"
    else:
        text = f"its length, then its items, {_items(type)}"
    return f"{text}, or `null`" if type["nullable"] else text


def _items(row: Form) -> str:
    item = row["element"]
    if item["kind"] == "char" and not (item["quoted"] or item["nullable"]):
        return "as characters with no spaces"
    apart = (
        "separated by spaces"
        if item["kind"] in _NOUNS and item["kind"] != "string"
        else "each on a new line"
    )
    return f"{apart}, where an item is {_layout(item)}"


def constraints_module(problem: Problem, signature: Signature) -> str:
    """Python whose `check` asserts the problem's constraints."""
    names = [param.name for param in signature.params]
    lines = [f"def check({', '.join(names)}):", "    pass"]
    for name, rule in problem.constraints.items():
        lines += [f"    {line}" for line in _assertions(name, rule, 0)]
    return "\n".join(
        [
            "def _divide(a, b):",
            "    return a // b if type(a) is type(b) is int else a / b",
            "",
            "",
            *lines,
            "",
        ]
    )


def _assertions(value: str, rule: Constraint, depth: int) -> Iterator[str]:
    items = f"[_v for _v in {value} if _v is not None]"
    tests = {
        _within(value, rule.range): rule.range,
        _within(f"len({items if rule.is_tree else value})", rule.length): rule.length,
        f"{value} in {rule.values!r}": rule.values is not None,
        f"set({value}) <= set({rule.chars!r})": rule.chars,
        f"len({value}) == {len(rule.items or ())}": rule.items is not None,
        f"len(set(map(len, {value}))) < 2": rule.rectangular,
        f"{items} == sorted({items})": rule.sorted,
        f"len(set(map(repr, {items}))) == len({items})": rule.distinct,
    }
    body = [f"assert {test}, {test!r}" for test, wanted in tests.items() if wanted]
    for index, item in enumerate(rule.items or ()):
        body += _assertions(f"{value}[{index}]", item, depth)
    for method, rules in (rule.calls or {}).items():
        inner = [
            line for i, r in enumerate(rules, 1) for line in _assertions(f"{value}[{i}]", r, depth)
        ]
        body += _block(f"if {value}[0] == {method!r}:", inner)
    if rule.each not in (None, FREE) and rule.each:
        body += _block(
            f"for _{depth} in {value}:", list(_assertions(f"_{depth}", rule.each, depth + 1))
        )
    yield from _block(f"if {value} is not None:", body)


def _block(heading: str, body: list[str]) -> list[str]:
    return [heading, *(f"    {line}" for line in body)] if body else []


def _within(value: str, bounds: Range | None) -> str:
    ends = [
        None if end is None else _python(end)
        for end in ((bounds.low, bounds.high) if bounds else (None, None))
    ]
    return " <= ".join(part for part in (ends[0], value, ends[1]) if part)


def _python(expression: Expression) -> str:
    if not isinstance(expression, tuple):
        return (
            expression
            if isinstance(expression, str)
            else f"({expression})"
            if expression < 0
            else str(expression)
        )
    name, operands = expression[0], [_python(operand) for operand in expression[1:]]
    if name in _SYMBOLS:
        return f"({operands[0]} {_SYMBOLS[name]} {operands[1]})"
    special = {"USub": "(-{})", "UAdd": "{}", "Subscript": "{}[{}]", "Div": "_divide({}, {})"}
    special["Nodes"] = "[_ for _ in {} if _ is not None]"
    return special[name].format(*operands) if name in special else f"{name}({', '.join(operands)})"
