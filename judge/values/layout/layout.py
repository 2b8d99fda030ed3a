"""The lines of an input, as `input` declares them, and the values that they hold."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from judge.values.bounds import Range, names_in
from judge.values.constraints import Constraint
from judge.values.types.base import Type
from judge.values.types.records import Tuple
from judge.values.types.scalars import Double, Integer, Scale
from judge.values.types.sequences import Array, String

Scope = dict[str, Any]
"""Values by name. A repeat's rounds are a list of scopes, under its `key`."""
Layer = Mapping[str, Constraint]
OPTION = "#"
"""In a round's scope, the number of the option that it took."""
WHOLE, DECIMAL, WORD, TEXT, CHAR = "whole", "decimal", "word", "text", "char"


class LineToken(NamedTuple):
    text: str
    """A variable's name, or what is written as it stands."""
    is_literal: bool = False
    is_glued: bool = False
    """Whether no space comes before it."""


class InputVariable(NamedTuple):
    dimensions: tuple[Range, ...]
    forms: tuple[str, ...]
    """Of its innermost items; or one for each place in a row. A `TEXT` may hold spaces, and `CHAR`s
    have none between them."""

    @property
    def is_table(self) -> bool:
        return len(self.dimensions) == 2

    @property
    def is_unspaced(self) -> bool:
        return self.forms == (CHAR,)


class LayoutStep(NamedTuple):
    """A line or, if it has `options`, a repeat."""

    tokens: tuple[LineToken, ...] = ()
    options: "tuple[tuple[LayoutStep, ...], ...]" = ()
    """Each round takes one. If there are several, a literal begins each."""
    times: Range | None = None
    until: str | None = None
    """The line that follows the last round, or "" for the end of the input."""
    key: str = ""

    @property
    def names(self) -> list[str]:
        return [token.text for token in self.tokens if not token.is_literal]


class Layout(NamedTuple):
    steps: tuple[LayoutStep, ...]
    variables: dict[str, InputVariable]

    def is_flat(self, repeat: LayoutStep) -> bool:
        """Whether each round is one line of single values between spaces, so it has columns."""
        if any(len(option) != 1 or not option[0].tokens for option in repeat.options):
            return False
        lines = [option[0] for option in repeat.options]
        variables = [self.variables[name] for line in lines for name in line.names]
        is_glued = any(token.is_glued for line in lines for token in line.tokens)
        return not (is_glued or any(v.dimensions or v.forms == (TEXT,) for v in variables))


def names_of(steps: tuple[LayoutStep, ...]) -> list[str]:
    """Those that are in no repeat among them."""
    return [name for step in steps for name in step.names]


def every_step(steps: tuple[LayoutStep, ...]) -> Iterator[LayoutStep]:
    for step in steps:
        yield step
        for option in step.options:
            yield from every_step(option)


def by_name(steps: tuple[LayoutStep, ...], scope: Scope) -> Scope:
    """Its values, and for a name in a repeat a list of them: or, of one round, that round's."""
    values = {name: scope[name] for name in names_of(steps)}
    for step in (each for each in steps if each.options):
        rounds = [by_name(step.options[each[OPTION]], each) for each in scope[step.key]]
        for name in dict.fromkeys(name for each in rounds for name in each):
            own = [each[name] for each in rounds if name in each]
            values[name] = own if rounds[1:] else own[0]
    return values


def unseen_from(layout: Layout, label: str, rule: Constraint) -> str | None:
    """A name in a constraint that is not known in some place where its subject is read."""
    subjects = set(names_in(rule.subject)) or {label}
    needs = subjects | rule.names
    scopes = list(_scopes(layout.steps, set()))
    if rule.subject:
        scopes = [min(scopes, key=lambda scope: len(needs - scope[0] - scope[1]))]
    unseen = (needs - own - outer for own, outer in scopes if rule.subject or label in own)
    return min(set[str]().union(*unseen), default=None)


def _scopes(steps: tuple[LayoutStep, ...], outer: set[str]) -> Iterator[tuple[set[str], set[str]]]:
    yield set(names_of(steps)), outer
    for index, step in enumerate(steps):
        for option in step.options:
            yield from _scopes(option, outer.union(names_of(steps[:index])))


def amount(value: Any) -> Any:
    """What a value adds to its `total`."""
    if isinstance(value, list):
        return sum(
            value if value and type(value[0]) is int is type(value[-1]) else map(amount, value)
        )
    return len(value) if isinstance(value, str) else value


def innermost(rule: Constraint, variable: InputVariable, place: int = 0) -> Constraint:
    """The constraint on a single value of it, at that place in its row."""
    for depth in range(len(variable.dimensions) - variable.is_unspaced):
        is_last = depth == len(variable.dimensions) - 1
        own = rule.items[place] if rule.items and is_last and place < len(rule.items) else None
        rule = own or rule.each or Constraint()
    return rule


class Whole(Integer):
    """Text has no width, so only its constraint bounds it."""

    name = "integer"
    constraint_keys = (*Integer.constraint_keys, "digits")


class Decimal(Double):
    constraint_keys = (*Double.constraint_keys, "decimals")

    def __init__(self, places: int = 3) -> None:
        self._steps = 10**places

    def scale(self, low: float, high: float, coarse: bool) -> Scale:
        steps = 2 if coarse and self._steps > 1 and high - low >= 2 else self._steps
        first, last = math.ceil(round(low * steps, 3)), math.floor(round(high * steps, 3))
        return first, max(first, last), lambda step: step / steps


def type_of(variable: InputVariable, rule: Constraint | None = None) -> Type:
    def single(form: str, place: int) -> Type:
        if form != DECIMAL:
            return Whole() if form == WHOLE else String()
        places = innermost(rule, variable, place).decimals if rule else None
        return Decimal(min(places[1], 9)) if places else Decimal()

    types = [single(form, place) for place, form in enumerate(variable.forms)]
    type = Tuple(tuple(types)) if types[1:] else types[0]
    for _ in range(len(variable.dimensions) - (variable.is_unspaced or len(types) > 1)):
        type = Array(type)
    return type
