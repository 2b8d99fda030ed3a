"""Ranges whose ends are simple arithmetic on the arguments. They are parsed, never `eval`ed."""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple

from judge.model.errors import did_you_mean
from judge.values.types.base import Type
from judge.values.types.sequences import Sequence

Number = int | float
Expression = Any
"""A number, a parameter's name, or a list of an operation's name and its operands."""

_LENGTH_LIMIT = 200
_TOO_LARGE = "the power is too large"
_UNSIGNED_PRODUCT = re.compile(r"\s*[·⋅×]\s*|(?<=\d)\s*x\s*(?=10)|(?<=\b\d)(?=[a-df-zA-DF-Z(])")
_SCIENTIFIC = re.compile(
    r"(?:^|(?<=\.\.)|(?<=[-+(,]))\s*(\d+\.\d+)(?:\s*\*\s*10\s*\^\s*|[eE]\+?)(\d\d?)(?![\d^]|\.\d)"
)


def _power(base: Number, exponent: Number) -> Number:
    if abs(base) > 1 and abs(exponent) * len(str(base)) > 1000:
        raise OverflowError(_TOO_LARGE)
    result: Number = base**exponent
    return result


def _divide(left: Number, right: Number) -> Number:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def _arithmetic(operation: Callable[..., Any]) -> Callable[..., Any]:
    def on_numbers(*operands: Any) -> Any:
        if not all(isinstance(operand, int | float) for operand in operands):
            raise TypeError("arithmetic on something that is not a number")
        return operation(*operands)

    return on_numbers


_FUNCTIONS: dict[str, Callable[..., Any]] = {f.__name__: f for f in (len, min, max, sum, abs)}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "Add": _arithmetic(operator.add),
    "Sub": _arithmetic(operator.sub),
    "Mult": _arithmetic(operator.mul),
    "Div": _arithmetic(_divide),
    "FloorDiv": _arithmetic(operator.floordiv),
    "Mod": _arithmetic(operator.mod),
    "Pow": _arithmetic(_power),
    "USub": _arithmetic(operator.neg),
    "UAdd": _arithmetic(operator.pos),
    "Subscript": operator.getitem,
    "Items": lambda level_order: [value for value in level_order if value is not None],
    **_FUNCTIONS,
}


class Unknowable(Exception):
    """A bound that has no value for these arguments, such as `len(a[0])` for an empty `a`."""


class Range(NamedTuple):
    low: Expression
    high: Expression
    """Either is None where the range is open."""
    text: str

    @property
    def names(self) -> set[str]:
        return {*names_in(self.low), *names_in(self.high)}

    def ends(self, args: Mapping[str, Any]) -> tuple[Number | None, Number | None]:
        return evaluate(self.low, args), evaluate(self.high, args)


def parse_range(text: str, parameters: Mapping[str, Type]) -> Range:
    """`low..high`, `low..`, `..high` or one value. Raises ValueError with what to fix."""
    if len(text) > _LENGTH_LIMIT:
        raise ValueError(f"a range is at most {_LENGTH_LIMIT} characters long")
    if "..." in text or text.count("..") > 1 or not text.strip(". "):
        raise ValueError(f"'{text}' is not a range; write it as low..high, with two dots")
    if re.fullmatch(r"\s*\d+\s*[-–]\s*\d+\s*", text):
        raise ValueError(f"'{text}' is not a range; write it as low..high, with two dots")
    if re.search("[<>≤≥]", text):
        raise ValueError(f"'{text}' is not a range; write it as low..high, with both ends allowed")
    low, dots, high = (part.strip() for part in text.partition(".."))
    ends = [
        parse_expression(end, parameters) if end else None for end in (low, high if dots else low)
    ]
    if all(isinstance(end, int | float) for end in ends) and ends[0] > ends[1]:  # type: ignore[operator]
        raise ValueError(f"nothing lies in '{text}'; put the lower end first")
    return Range(ends[0], ends[1], f"{low}{dots}{high}")


def parse_expression(text: str, parameters: Mapping[str, Type]) -> Expression:
    advice = (
        f"cannot read the bound '{text}'; use numbers, parameters, + - * / % ^, brackets, "
        "and len, min, max, sum or abs"
    )

    def build(node: ast.expr) -> Expression:
        match node:
            case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
                whole = isinstance(value, float) and value.is_integer() and "." not in text
                return int(value) if whole else value
            case ast.Name(id=name):
                if name not in parameters:
                    raise ValueError(f"'{name}' is not a parameter{did_you_mean(name, parameters)}")
                return name
            case ast.BinOp(left, op, right) if type(op).__name__ in _OPERATIONS:
                return [type(op).__name__, build(left), build(right)]
            case ast.UnaryOp(op, operand) if type(op).__name__ in _OPERATIONS:
                return [type(op).__name__, build(operand)]
            case ast.Subscript(whole_list, index):
                return ["Subscript", build(whole_list), build(index)]
            case ast.Call(ast.Name(id=name), operands, []) if name in _FUNCTIONS:
                return [name, *map(as_values, map(build, operands))]
        raise ValueError(advice)

    def as_values(operand: Expression) -> Expression:
        """The nulls in a tree's level order are none of its values."""
        type = _type_of(operand, parameters)
        has_gaps = isinstance(type, Sequence) and not type.is_linear
        return ["Items", operand] if has_gaps else operand

    plain = re.sub(r"(?<![\w.])0+(?=\d)", "", text.replace("^", "**").replace("\u2212", "-"))
    try:
        expression = build(ast.parse(plain, mode="eval").body)
        return expression if any(names_in(expression)) else evaluate(expression, {})
    except (SyntaxError, Unknowable) as error:
        if str(error) == _TOO_LARGE:
            advice = f"cannot read the bound '{text}': it is too large a number"
        elif (product := _UNSIGNED_PRODUCT.sub("*", text)) != text:
            advice = f"cannot read the bound '{text}'; write it as {product}"
        raise ValueError(advice) from None


def exactly(bounds: Range, parameters: Mapping[str, Type]) -> Range:
    """With 2.3*10^5 as 230000, which floating point misses by a hair."""

    def whole(found: re.Match[str]) -> str:
        number = Fraction(found[1]) * 10 ** int(found[2])
        return f"({number})" if number.denominator == 1 else found[0]

    text = _SCIENTIFIC.sub(whole, bounds.text)
    if text == bounds.text or len(text) > _LENGTH_LIMIT:
        return bounds
    return parse_range(text, parameters)._replace(text=bounds.text)


def _type_of(expression: Expression, parameters: Mapping[str, Type]) -> Type | None:
    """For a parameter, or an item of one."""
    if isinstance(expression, list) and expression[0] == "Subscript":
        whole = _type_of(expression[1], parameters)
        return whole.item if isinstance(whole, Sequence) else None
    return parameters[expression] if isinstance(expression, str) else None


def names_in(expression: Expression) -> Iterator[str]:
    if isinstance(expression, str):
        yield expression
    elif isinstance(expression, list):
        for operand in expression[1:]:
            yield from names_in(operand)


def evaluate(expression: Expression, args: Mapping[str, Any]) -> Number | None:
    if expression is None or type(expression) is int:
        return expression
    try:
        value = _value(expression, args)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Unknowable(str(error)) from None
    if not isinstance(value, int | float) or abs(value) == float("inf"):
        raise Unknowable("it is not a number")
    return value


def _value(expression: Expression, args: Mapping[str, Any]) -> Any:
    if isinstance(expression, str):
        return args[expression]
    if isinstance(expression, list):
        return _OPERATIONS[expression[0]](*(_value(operand, args) for operand in expression[1:]))
    return expression


def evaluate_each(
    expression: Expression, args: Mapping[str, Any], columns: Mapping[str, list[Any]]
) -> Iterable[Any]:
    """For each row of the columns. If it names none of them, the one value comes without end."""
    if columns.keys().isdisjoint(names_in(expression)):
        try:
            return repeat(_value(expression, args))
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise Unknowable(str(error)) from None
    if isinstance(expression, str):
        return columns[expression]
    operands = [evaluate_each(operand, args, columns) for operand in expression[1:]]
    try:
        return list(map(_OPERATIONS[expression[0]], *operands))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Unknowable(str(error)) from None
