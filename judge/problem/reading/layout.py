"""The `input` key, and the constraints from which its variables take their types."""

import keyword
import re
from collections.abc import Iterator

from judge.files import shape
from judge.files.yaml import Node
from judge.model.errors import did_you_mean
from judge.problem.reading.constraints import is_on_one_value
from judge.values.bounds import Range, parse_range
from judge.values.layout.layout import (
    CHAR,
    DECIMAL,
    TEXT,
    WHOLE,
    WORD,
    InputVariable,
    Layout,
    LayoutStep,
    LineToken,
    Whole,
    every_step,
)

_TOKEN = re.compile(
    r"""(\s*)(?:([^\W\d]\w*)((?:\[[^\[\]]+\])*)|"([^"]+)"|'([^']+)'|([^\s\[\]"'\w]*\d+|[^\s\[\]"'\w]+))"""
)
_REPEAT_KEYS = ("repeat", "lines", "one_of", "until")
_ONCE = Range(1, 1, "1")
_DEEPEST = 4
_MOST_VARIABLES = 200


def read_layout(root: Node) -> Layout:
    return _LayoutReader(root).layout()


class _LayoutReader:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._given = (
            shape.mapping(root.at("constraints"), "'constraints'")
            if root.gives("constraints")
            else {}
        )
        self._variables: dict[str, InputVariable] = {}
        self._repeats = 0

    def layout(self) -> Layout:
        node = self._root.at("input")
        steps = self._steps(node, {}, 0)
        if not self._variables:
            raise node.error("'input' names no value; list its lines, as in [n k, 'a[n]']")
        if any(step.until == "" and step is not steps[-1] for step in every_step(steps)):
            raise node.error("only the input's last part can go on 'until: end'; move it there")
        return Layout(steps, self._variables)

    def _steps(
        self, node: Node, outer: dict[str, InputVariable], depth: int, is_option: bool = False
    ) -> tuple[LayoutStep, ...]:
        known = dict(outer)
        nodes = [node] if not isinstance(node.value, list) else node.value
        if isinstance(node.value, str) and "\n" in node.value.strip():
            lines = enumerate(node.value.strip().split("\n"), node.line + 1)
            nodes = [Node(node.file, number, line) for number, line in lines]
        if not nodes:
            raise node.error("this lists no lines; give at least one")
        return tuple(
            self._repeat(each, known, depth)
            if isinstance(each.value, dict)
            else self._line(each, known, is_option and each is nodes[0])
            for each in nodes
        )

    def _repeat(self, node: Node, known: dict[str, InputVariable], depth: int) -> LayoutStep:
        if len(node.value) == 1 and not any(key in node for key in _REPEAT_KEYS):
            raise node.error("put quotes around a line that has a colon in it")
        given = shape.mapping(node, "a repeat", _REPEAT_KEYS)
        if ("lines" in given) == ("one_of" in given):
            raise node.error("a repeat needs either 'lines' or 'one_of'; give one")
        if depth >= _DEEPEST:
            raise node.error(f"repeats are nested more than {_DEEPEST} deep")
        until = (
            " ".join(shape.text(given["until"], "'until'").split()) if "until" in given else None
        )
        until = (
            "" if until and until.lower() in ("end", "eof") and not given["until"].quoted else until
        )
        if "repeat" not in given and (until is not None or "lines" in given):
            example = "1..100" if until is not None else "n"
            raise node.error(f"say how many times these lines come, as in 'repeat: {example}'")
        count = (
            self._size(given["repeat"], shape.text(given["repeat"], "'repeat'"), known)
            if "repeat" in given
            else _ONCE
        )
        if until is None and count.low != count.high:
            raise node.error(
                f"nothing says where {count.text} repeats end; add 'until: end', or the line that "
                "follows them, as in 'until: 0 0'"
            )
        self._repeats += 1
        key = f"#{self._repeats}"
        if "one_of" in given:
            return LayoutStep((), self._options(given["one_of"], known, depth), count, until, key)
        body = self._steps(given["lines"], known, depth + 1)
        is_a_choice = len(body) == 1 and body[0].times == _ONCE and body[0].until is None
        return LayoutStep((), body[0].options if is_a_choice else (body,), count, until, key)

    def _options(
        self, node: Node, known: dict[str, InputVariable], depth: int
    ) -> tuple[tuple[LayoutStep, ...], ...]:
        options: dict[str, tuple[LayoutStep, ...]] = {}
        for each in shape.sequence(node, "'one_of'"):
            steps = self._steps(each, known, depth + 1, is_option=True)
            if not steps[0].tokens or steps[0].tokens[0].text in options:
                raise each.error("begin each of 'one_of' with a word or a number of its own")
            options[steps[0].tokens[0].text] = steps
        if not options:
            raise node.error("'one_of' is empty; list the sorts of line, as in [1 i x, 2 l r]")
        return tuple(options.values())

    def _line(self, node: Node, known: dict[str, InputVariable], is_option: bool) -> LayoutStep:
        if isinstance(node.value, list):
            raise node.error("write a line as text, such as n k; in [ ], put quotes around a[n]")
        text, tokens = str(node.value).strip(), []
        if is_option and text:
            word, _, text = text.partition(" ")
            tokens.append(LineToken(word.strip("\"'"), is_literal=True))
            text = f" {text}" * bool(text)
        for space, name, sizes, literal in _tokens_of(text, node):
            is_glued = bool(tokens) and not space
            if is_glued and name and not tokens[-1].is_literal:
                raise node.error(f"put a space before '{name}'")
            tokens.append(LineToken(name or literal, not name, is_glued))
            if name:
                known[name] = self._declared(node, name, sizes, known)
        step = LayoutStep(tuple(tokens))
        self._check_line(node, step)
        return step

    def _check_line(self, node: Node, step: LayoutStep) -> None:
        for token, following in zip(step.tokens, [*step.tokens[1:], None], strict=False):
            if token.is_literal:
                continue
            name, variable = token.text, self._variables[token.text]
            if variable.is_table and len(step.tokens) > 1:
                raise node.error(f"{name} takes several lines, so give it a line of its own")
            is_open = any(size.low != size.high for size in variable.dimensions)
            if variable.is_table and variable.dimensions[0].low != variable.dimensions[0].high:
                raise node.error(
                    f"nothing says where the lines of {name} end; use a repeat with 'until'"
                )
            if following and (is_open or variable.forms == (TEXT,)):
                raise node.error(f"nothing says where {name} ends; put it last on its line")
            if following and following.is_glued and variable.dimensions:
                raise node.error(f"put a space after {name}'s brackets")

    def _declared(
        self, node: Node, name: str, sizes: str, known: dict[str, InputVariable]
    ) -> InputVariable:
        if name in known:
            raise node.error(f"'{name}' is declared twice; give one of them another name")
        if keyword.iskeyword(name) or name in ("len", "min", "max", "sum", "abs"):
            raise node.error(f"a bound could not name '{name}'; call it something else")
        dimensions = tuple(
            self._size(node, each, known) for each in re.findall(r"\[(.*?)\]", sizes)
        )
        if len(dimensions) > 2:
            raise node.error(f"{name} has more than two sizes; put a table in a repeat")
        if name not in self._given:
            for key in (key for key in self._given if re.match(rf"{name}(\[|_[ijk]$)", key)):
                raise self._given[key].key_error(
                    f"write '{name}' in place of '{key}'; a range there is on every item"
                )
            example = "{each: 1..100}" if dimensions else "1..100"
            raise node.error(
                f"'{name}' has no constraint, so its type is unknown"
                f"{did_you_mean(name, self._given)}; add '{name}: {example}' under 'constraints', "
                "or put quotes around a fixed word"
            )
        variable = InputVariable(dimensions, _forms(self._given[name], name, len(dimensions)))
        if self._variables.setdefault(name, variable) != variable:
            raise node.error(f"'{name}' has other sizes elsewhere; give one of them another name")
        if len(self._variables) > _MOST_VARIABLES:
            raise node.error(f"an input has at most {_MOST_VARIABLES} variables")
        return variable

    def _size(self, node: Node, text: str, known: dict[str, InputVariable]) -> Range:
        try:
            size = parse_range(text, dict.fromkeys(known, Whole()))
        except ValueError as error:
            earlier = str(error).replace("is not a parameter", "does not come earlier in the input")
            raise node.error(earlier) from None
        if size.high is None:
            raise node.error(f"the size {size.text} needs an upper end")
        for name in size.names:
            if isinstance(size.high, str) and known[name] != InputVariable((), (WHOLE,)):
                raise node.error(
                    f"the size '{name}' must be a whole number; correct its constraint"
                )
        return size


def _tokens_of(text: str, node: Node) -> Iterator[tuple[str, str, str, str]]:
    """The space before each, and either its name and its sizes, or its literal text."""
    at = 0
    if re.search(r"\.\.|…", re.sub(r"""\[.*?\]|".*?"|'.*?'""", "[]", text)):
        raise node.error("write a row of n items as a[n], with no dots")
    while at < len(text):
        if not (found := _TOKEN.match(text, at)):
            raise node.error(
                f"cannot read {text[at:].strip()[:30]!r}; write a line as n k, a[n] or g[n][m]"
            )
        yield found[1], found[2] or "", found[3] or "", found[4] or found[5] or found[6] or ""
        at = found.end()


def _forms(node: Node, name: str, depth: int) -> tuple[str, ...]:
    """`depth` is how many of its sizes lie below this part of its constraint."""
    if not depth or is_on_one_value(node):
        return (_form(node, name),)
    if "chars" in node and not ("each" in node and "length" in node.at("each") and depth == 1):
        return (CHAR,)
    if "items" in node and depth == 1:
        forms = tuple(_form(each, name) for each in shape.sequence(node.at("items"), "'items'"))
        if TEXT in forms or not forms:
            raise node.at("items").error(
                f"list a constraint for each place in {name}, with no spaces in 'chars'"
            )
        return forms if len(set(forms)) > 1 else forms[:1]
    if "each" not in node:
        if "shape" in node or "nodes" in node:
            return (CHAR,) if "brackets" in str(node.at("shape").value) else (WHOLE,)
        raise node.error(f"say what {name} holds: add 'each: low..high', or 'chars'")
    each = node.at("each")
    if depth == 1 and "chars" in each and "length" not in each:
        raise each.error(
            f"{name} could be one word or several; for one, put 'chars' in place of 'each', and "
            "for several, give their 'length'"
        )
    if (
        depth == 2
        and ("nodes" in node or "shape" in node)
        and not {"each", "items"} & set(each.value)
        and not is_on_one_value(each)
    ):
        return (WHOLE,)
    forms = (WORD,) if depth == 1 and "chars" in node else _forms(each, name, depth - 1)
    if forms == (TEXT,):
        raise each.error(f"spaces part the items of {name}; for lines of text, use a repeat")
    return forms


def _form(node: Node, name: str) -> str:
    if isinstance(node.value, list):
        raise node.error(f"write the constraint on {name} as low..high, or as {{values: […]}}")
    if "values" in node:
        options = [str(each.value) for each in shape.sequence(node.at("values"), "'values'")]
        if all(re.fullmatch(r"0|-?[1-9]\d*", each) for each in options):
            return WHOLE
        if all(re.fullmatch(r"-?\d+\.\d+", each) for each in options):
            return DECIMAL
        return TEXT if any(" " in each for each in options) else WORD
    if "chars" in node or "length" in node:
        return TEXT if "chars" in node and " " in node.at("chars").value else WORD
    bounds = node.at("range").value if "range" in node or isinstance(node.value, str) else None
    if bounds is None:
        raise node.error(f"say what {name} is: add 'range: low..high', 'values' or 'chars'")
    has_point = re.search(r"\d\.\d(?!\d*(?:\s*\*\s*10\s*\^|[eE]\+?\d))|\d[eE]-\d", str(bounds))
    return DECIMAL if "decimals" in node or has_point else WHOLE
