"""Holding an input to its constraints as it is read, each as soon as its values are known."""

from collections import Counter
from collections.abc import Sequence
from operator import le, ne
from typing import Any

from judge.values.bounds import Unknowable, evaluate, evaluate_each, names_in
from judge.values.constraints import FREE, Constraint, all_plainly_obey, fault_of
from judge.values.layout.layout import (
    Layer,
    Scope,
    amount,
)
from judge.values.layout.misread import Misread


class RuleBook:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers
        self.totals: Counter[int] = Counter()
        """By the `id` of their constraint."""
        self._rules: dict[str, list[tuple[str, Constraint, set[str]]]] = {}
        """By variable: each constraint that may be due once it is read, and what that needs."""
        for label, rule in (entry for layer in layers for entry in layer.items()):
            subjects = set(names_in(rule.subject)) or {label}
            for name in subjects | rule.names:
                self._rules.setdefault(name, []).append((label, rule, subjects | rule.names))

    def broken(self, name: str, known: Scope) -> tuple[str, str] | None:
        """A constraint's label and its fault, now that `name` has been read."""
        for label, rule, needs in self._rules.get(name, ()):
            if not needs <= known.keys():
                continue
            try:
                value = known[label] if rule.subject is None else evaluate(rule.subject, known)
            except Unknowable as error:
                return label, f" has no value here ({error})"
            if fault := fault_of(value, rule, known):
                return label, fault
            if rule.total:
                self.totals[id(rule)] += amount(value)
        return None

    def require_totals(self, scope: Scope) -> None:
        for layer in self._layers:
            for label, rule in layer.items():
                # Decimals that add up to the bound exactly may pass it in floating point.
                total = round(self.totals[id(rule)], 9)
                if rule.total and (fault := fault_of(total, Constraint(rule.total), scope)):
                    raise Misread(None, f"the total of {label}{fault}")

    def plainly_kept(
        self, columns: dict[str, list[Any]], known: Scope, totals: Counter[int]
    ) -> bool:
        """False also where it cannot tell at a glance. Their amounts are added to `totals`."""
        due = {id(entry[1]): entry for name in columns for entry in self._rules.get(name, ())}
        for label, rule, needs in due.values():
            if not needs <= known.keys() | columns.keys():
                continue
            subject = label if rule.subject is None else rule.subject
            if not isinstance(column := evaluate_each(subject, known, columns), list):
                return False
            if rule.total:
                totals[id(rule)] += amount(column)
            if rule.range and not rule.range.names.isdisjoint(columns):
                low, high = (evaluate_each(end, known, columns) for end in rule.range[:2])
                if rule.range.low is not None and not all(map(le, low, column)):
                    return False
                if rule.range.high is not None and not all(map(le, column, high)):
                    return False
                rule = rule._replace(range=None)
            if rule.excluded and rule.excluded.low == rule.excluded.high:
                if not all(map(ne, column, evaluate_each(rule.excluded.low, known, columns))):
                    return False
                rule = rule._replace(excluded=None)
            if not rule.names.isdisjoint(columns):
                return False
            is_free = rule._replace(total=None, subject=None) == FREE
            if not (is_free or all_plainly_obey(column, rule, known)):
                return False
        return True
