"""What the totals over a whole input leave room for, as it is drawn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from judge.values.bounds import Expression, Range, Unknowable, evaluate
from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    TEXT,
    WORD,
    InputVariable,
    Layer,
    Layout,
    LayoutStep,
    innermost,
    names_of,
)
from judge.values.sampling import domain
from judge.values.sampling.strong import Ceiling

Allowance = dict[str, Any]
"""What is left of each total. The key is `$` and its label, so that a bound can name it."""


class Totals:
    def __init__(self, layout: Layout, layers: Sequence[Layer]) -> None:
        self._layout, self._layers = layout, layers
        self.rules: dict[str, Constraint] = {}
        self.allowance: Allowance = {}
        for label, rule in (entry for layer in layers for entry in layer.items()):
            with suppress(Unknowable):
                if rule.total and (most := evaluate(rule.total.high, {})) is not None:
                    self.rules[label] = rule
                    self.allowance[f"${label}"] = min(most, self.allowance.get(f"${label}", most))

    def most_rounds(self, repeat: LayoutStep) -> int | None:
        """As many as the totals leave room for, if each is as small as it can be."""
        if len(repeat.options) > 1:
            return None
        names = set(names_of(repeat.options[0]))
        own = [label for label in self.rules if label in names]
        least = {label: self._least(label) for label in own}
        return min((self.allowance[f"${n}"] // least[n] for n in own if least[n] > 0), default=None)

    def _least(self, name: str) -> int:
        rules = domain.rules_for(name, self._layers)
        lows = [each.low for rule in rules for each in (rule.range, rule.length) if each]
        return max(
            [
                1 if self._layout.variables[name].dimensions else 0,
                *(low if isinstance(low, int) else 1 for low in lows),
            ]
        )


def _cells(variable: InputVariable) -> Expression:
    rows, columns, *_ = [*(each.high for each in variable.dimensions), 1, 1]
    return ["Mult", rows, columns]


def ceilings_of(label: str, rule: Constraint, variable: InputVariable | None) -> list[Ceiling]:
    """On the sizes that a total bears on."""
    if variable is None or not variable.dimensions:
        return [Ceiling(rule.subject or label, f"${label}")]
    item = innermost(rule, variable)
    bounds = None if variable.is_unspaced else item.range or item.length
    least = bounds.low if bounds and isinstance(bounds.low, int) else 1
    return [Ceiling(["Mult", _cells(variable), least], f"${label}")]


def share_of_total(label: str, variable: InputVariable) -> Constraint:
    """Each item's share."""
    if variable.is_unspaced:
        return Constraint()
    share = Range(None, ["Div", f"${label}", ["max", 1, _cells(variable)]], "")
    is_word = variable.forms[0] in (WORD, TEXT)
    rule = Constraint(length=share) if is_word else Constraint(range=share)
    for _ in variable.dimensions:
        rule = Constraint(each=rule)
    return rule if is_word or variable.dimensions else Constraint()
