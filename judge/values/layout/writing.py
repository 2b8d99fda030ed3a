"""Writing an input from its values."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    DECIMAL,
    OPTION,
    WHOLE,
    Layer,
    Layout,
    LayoutStep,
    Scope,
    innermost,
)

_USUAL_DECIMALS = (0, 9)


class Writer:
    def __init__(self, layout: Layout, constraints: Layer) -> None:
        self._variables, self._constraints = layout.variables, constraints

    def steps(self, steps: tuple[LayoutStep, ...], scope: Scope) -> str:
        """A repeat's rounds may be given as the text that they come to."""
        return "".join(self._step(step, scope) for step in steps)

    def _step(self, step: LayoutStep, scope: Scope) -> str:
        if step.options:
            rounds = scope[step.key]
            if not isinstance(rounds, str):
                rounds = "".join(self.steps(step.options[each[OPTION]], each) for each in rounds)
            return rounds + f"{step.until}\n" * bool(step.until)
        if step.names and self._variables[step.names[0]].is_table:
            return self._table(step.names[0], scope[step.names[0]])
        line = ""
        for name, is_literal, is_glued in step.tokens:
            text = name if is_literal else self._value(name, scope[name])
            line += " " * bool(line and text and not is_glued) + text
        return f"{line}\n"

    def _value(self, name: str, value: Any) -> str:
        if isinstance(value, str):
            return value
        return " ".join(self._texts(name, value if isinstance(value, list) else [value]))

    def _table(self, name: str, rows: list[Any]) -> str:
        variable = self._variables[name]
        if variable.is_unspaced or len(widths := set(map(len, rows))) != 1:
            return "".join(f"{self._value(name, row)}\n" for row in rows)
        width, items = widths.pop(), list(chain.from_iterable(rows))
        if not all(self._is_plain(name, place) for place in range(min(width, 8))):
            for place in range(width):
                items[place::width] = self.column(name, items[place::width], place)
        return f"{' '.join(['%s'] * width)}\n" * len(rows) % tuple(items)

    def _texts(self, name: str, row: list[Any]) -> Iterator[str]:
        rule = self._constraints[name]
        if not (rule.items or (rule.each and rule.each.items)):
            return map(str, self.column(name, row))
        return (str(self.column(name, [item], place)[0]) for place, item in enumerate(row))

    def rows(self, line: LayoutStep, columns: dict[str, list[Any]], count: int) -> Iterable[str]:
        pattern = " ".join(t.text.replace("%", "%%") if t.is_literal else "%s" for t in line.tokens)
        written = [self.column(name, columns[name]) for name in line.names]
        return map(f"{pattern}\n".__mod__, zip(*written, strict=True) if written else [()] * count)

    def column(self, name: str, values: list[Any], place: int = 0) -> list[Any]:
        """As text, or else as values whose `str` is their text."""
        if self._is_plain(name, place):
            return values
        rule = self._rule(name, place)
        if rule.digits:
            return [str(value).zfill(rule.digits) for value in values]
        return [_decimal(value, *rule.decimals or _USUAL_DECIMALS) for value in values]

    def _rule(self, name: str, place: int) -> Constraint:
        return innermost(self._constraints[name], self._variables[name], place)

    def _is_plain(self, name: str, place: int) -> bool:
        forms = self._variables[name].forms
        form = forms[min(place, len(forms) - 1)]
        return form != DECIMAL and not (form == WHOLE and self._rule(name, place).digits)


def _decimal(value: float, fewest: int, most: int) -> str:
    short = repr(float(value))
    is_exact = "e" not in short and len(short.partition(".")[2]) <= most
    whole, _, part = (short if is_exact else f"{value:.{most}f}").partition(".")
    part = part.rstrip("0")
    return f"{'0' if whole == '-0' and not part else whole}.{part.ljust(fewest, '0')}".rstrip(".")
