"""Constraints and signatures in words, for a statement."""

from collections.abc import Iterable, Iterator, Mapping

from judge.values.bounds import Range
from judge.values.brief import brief
from judge.values.constraints import Constraint
from judge.values.signature import Signature
from judge.values.types.calls import Calls, Method, Param
from judge.values.types.variables import SIGIL

_INDICES = "ijklmnopqrstuvwxyzabcdefghijklmn"
_KEYS = ("key", "key2", "key3", "key4")


_SHAPES = {
    "tree": "{} are the edges of a tree",
    "forest": "{} make no cycle",
    "connected": "{} connect all the nodes",
    "simple": "{} have no loop, and no edge twice",
    "acyclic": "{} make no directed cycle",
    "directed": "{} are directed",
    "parents": "{} are the parents of the nodes after the first, each before its child",
    "permutation": "{} is a permutation",
    "search-tree": "{} is a binary search tree, with no value twice",
    "brackets": "the brackets in {} are balanced",
}


def sentences_on(params: Iterable[Param], constraints: Mapping[str, Constraint]) -> list[str]:
    """In Markdown."""
    sentences: list[str] = []
    for name, type in params:
        if name in constraints:
            methods = type.methods if isinstance(type, Calls) else ()
            sentences += _sentences(name, constraints[name], methods, 0)
    return sentences


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _between(subject: str, bounds: Range) -> str:
    low, dots, high = bounds.text.partition("..")
    if not dots:
        return code(f"{subject} = {low}")
    return code(" ≤ ".join(part for part in (low, subject, high) if part))


def _sentences(name: str, rule: Constraint, methods: Iterable[Method], depth: int) -> Iterator[str]:
    if rule.range:
        yield _between(name, rule.range)
    if rule.length:
        yield _between(f"{'nodes' if rule.has_gaps else 'len'}({name})", rule.length)
    if rule.items is not None and not rule.is_tuple:
        yield code(f"len({name}) = {len(rule.items)}")
    if rule.values is not None:
        yield f"{code(name)} is one of {', '.join(code(brief(each)) for each in rule.values)}"
    if rule.chars:
        yield f"{code(name)} uses only the characters {code(_runs(rule.chars))}"
    if rule.rectangular:
        yield f"the rows of {code(name)} all have the same length"
    if rule.sorted:
        yield f"{code(name)} is in ascending order"
    if rule.distinct:
        yield f"the items of {code(name)} are all different"
    yield from _further_sentences(name, rule)
    for index, item in enumerate(rule.items or ()):
        yield from _sentences(f"{name}[{index}]", item, methods, depth + 1)
    if rule.each and rule.each.is_entry:
        (on_key, on_value), key = rule.each.items or (), _KEYS[min(depth, len(_KEYS) - 1)]
        for line in _sentences(key, on_key, (), depth + 1):
            yield f"for each {code(key)} of {code(name)}, {line}"
        yield from _sentences(f"{name}[{key}]", on_value, (), depth + 1)
    elif rule.each:
        yield from _sentences(f"{name}[{_INDICES[depth]}]", rule.each, methods, depth + 1)
    for method in methods if rule.calls else ():
        for param, item in zip(method.params, (rule.calls or {})[method.name], strict=True):
            for line in _sentences(param.name, item, (), 0):
                yield f"in {code(method.name)}, {line}"


def _further_sentences(name: str, rule: Constraint) -> Iterator[str]:
    if rule.step > 1:
        yield f"{code(name)} is {'even' if rule.step == 2 else f'a multiple of {rule.step}'}"
    if rule.excluded:
        gap = rule.excluded.text
        yield f"{code(name)} is not in {code(gap)}" if ".." in gap else code(f"{name} ≠ {gap}")
    if rule.decimals:
        fewest, most = rule.decimals
        places = "exactly" if fewest == most else f"from {fewest} to" if fewest else "at most"
        yield f"{code(name)} has {places} {most} decimal{'s' * (most != 1)}"
    if rule.digits:
        yield f"{code(name)} is written with {rule.digits} digits"
    if rule.once:
        yield f"{code(name)} has exactly one of each of {', '.join(map(code, rule.once))}"
    if rule.nodes and "permutation" not in rule.shape and rule.nodes.high is not None:
        yield f"the nodes of {code(name)} are numbered {code(rule.nodes.text)}"
    yield from (_SHAPES[shape].format(code(name)) for shape in rule.shape)
    if rule.total:
        is_text = rule.chars or (rule.each and rule.each.chars)
        subject = f"len({name})" if is_text else name
        yield f"over the whole input, {_between(f'sum of {subject}', rule.total)}"


def _runs(chars: str) -> str:
    for first, last in ("az", "AZ", "09"):
        run = "".join(map(chr, range(ord(first), ord(last) + 1)))
        chars = chars.replace(run, f"{first}-{last}")
    return chars


def signature_lines(signature: Signature) -> list[str]:
    """The signature in the spec's own notation."""
    written, lines = signature.as_written, []
    if written.constructor is not None:
        lines.append(
            f"{written.class_name}({_params(written.constructor)}){_raises(written.raises)}"
        )
    lines += map(_method_line, written.methods)
    if signature.class_name:
        lines = [f"class {_class_head(signature)}", *(f"    {line}" for line in lines)]
    return [line.replace(SIGIL, "") for line in lines]


def _class_head(signature: Signature) -> str:
    name, arguments = signature.class_name, signature.type_arguments
    if signature.template is None:
        return f"{name}<{', '.join(map(str, arguments))}>" if arguments else str(name)
    letters = signature.template.letters
    chosen = (f"{letter} = {type}" for letter, type in zip(letters, arguments, strict=True))
    return f"{name}<{', '.join(letters)}>, tested with {' and '.join(chosen)}"


def _method_line(method: Method) -> str:
    head = {
        "call": f"{method.returns} {method.name}({_params(method.params)})",
        "get": f"property {method.returns} {method.name}",
        "set": f"set {method.member} = {_params(method.params)}",
    }[method.access]
    return head + _raises(method.raises) + ", and prints" * method.prints


def _params(params: Iterable[Param]) -> str:
    return ", ".join(f"{param.type} {param.name}" for param in params)


def _raises(names: tuple[str, ...]) -> str:
    return f", may raise {' or '.join(names)}" if names else ""
