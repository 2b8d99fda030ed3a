"""Constraints and signatures in words, for a statement."""

from collections.abc import Iterable, Iterator, Mapping

from judge.values.bounds import Range
from judge.values.brief import brief
from judge.values.constraints import Constraint
from judge.values.signature import Signature
from judge.values.types.calls import Calls, Method, Param

_INDICES = "ijklmnopqrstuvwxyzabcdefghijklmn"


def sentences_on(params: Iterable[Param], constraints: Mapping[str, Constraint]) -> list[str]:
    """In Markdown."""
    sentences: list[str] = []
    for name, type in params:
        if name in constraints:
            methods = type.methods if isinstance(type, Calls) else ()
            sentences += _sentences(name, constraints[name], methods, 0)
    return sentences


def _code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _between(subject: str, bounds: Range) -> str:
    low, dots, high = bounds.text.partition("..")
    if not dots:
        return _code(f"{subject} = {low}")
    return _code(" ≤ ".join(part for part in (low, subject, high) if part))


def _sentences(name: str, rule: Constraint, methods: Iterable[Method], depth: int) -> Iterator[str]:
    if rule.range:
        yield _between(name, rule.range)
    if rule.length:
        yield _between(f"{'nodes' if rule.has_gaps else 'len'}({name})", rule.length)
    if rule.items is not None:
        yield _code(f"len({name}) = {len(rule.items)}")
    if rule.values is not None:
        yield f"{_code(name)} is one of {', '.join(_code(brief(each)) for each in rule.values)}"
    if rule.chars:
        yield f"{_code(name)} uses only the characters {_code(_runs(rule.chars))}"
    if rule.rectangular:
        yield f"the rows of {_code(name)} all have the same length"
    if rule.sorted:
        yield f"{_code(name)} is in ascending order"
    if rule.distinct:
        yield f"the items of {_code(name)} are all different"
    for index, item in enumerate(rule.items or ()):
        yield from _sentences(f"{name}[{index}]", item, methods, depth + 1)
    if rule.each:
        yield from _sentences(f"{name}[{_INDICES[depth]}]", rule.each, methods, depth + 1)
    for method in methods if rule.calls else ():
        for param, item in zip(method.params, (rule.calls or {})[method.name], strict=True):
            for line in _sentences(param.name, item, (), 0):
                yield f"in {_code(method.name)}, {line}"


def _runs(chars: str) -> str:
    for first, last in ("az", "AZ", "09"):
        run = "".join(map(chr, range(ord(first), ord(last) + 1)))
        chars = chars.replace(run, f"{first}-{last}")
    return chars


def signature_lines(signature: Signature) -> list[str]:
    """The signature in the spec's own notation."""
    lines = []
    if signature.constructor is not None:
        params = ", ".join(f"{param.type} {param.name}" for param in signature.constructor)
        lines.append(f"{signature.class_name}({params})")
    for method in signature.methods:
        params = ", ".join(f"{param.type} {param.name}" for param in method.params)
        lines.append(f"{method.returns} {method.name}({params})")
    if signature.class_name:
        return [f"class {signature.class_name}", *(f"    {line}" for line in lines)]
    return lines
