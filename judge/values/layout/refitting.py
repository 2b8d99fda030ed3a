"""Making one size of a declared input smaller, and fitting to it all that depends on it."""

from contextlib import suppress
from typing import Any, NamedTuple

from judge.values.bounds import Range, Unknowable
from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    OPTION,
    Layer,
    Layout,
    LayoutStep,
    Scope,
    every_step,
    innermost,
)
from judge.values.sampling.scalars import clamp
from judge.values.shrinking.shapes import reshaped


class Cut(NamedTuple):
    name: str
    """Of a size, or of a value or a repeat that has a length of its own."""
    start: int
    width: int
    shifts: bool
    """Whether a number that points past what was cut goes on pointing at the same item."""


class Refitter:
    def __init__(self, layout: Layout, constraints: Layer) -> None:
        self._variables, self._constraints = layout.variables, constraints
        counts = [step.times for step in every_step(layout.steps)]
        counts += [size for each in layout.variables.values() for size in each.dimensions]
        counts += [bound for rule in constraints.values() for bound in (rule.nodes, rule.length)]
        self.sizes = {name for count in counts if count for name in count.names}
        """The variables that count something, or that are the last of the positions in a repeat."""
        for repeat in (
            step for step in every_step(layout.steps) if step.options and layout.is_flat(step)
        ):
            names = {name for (line,) in repeat.options for name in line.names}
            self.sizes.update(*(constraints[name].names - names for name in names))

    def cut(self, steps: tuple[LayoutStep, ...], outer: Scope, scope: Scope, cut: Cut) -> Scope:
        value = scope[cut.name]
        smaller = value - cut.width if isinstance(value, int) else _without(value, cut, cut.width)
        return self._refit(steps, (outer, outer), scope, scope | {cut.name: smaller}, cut)

    def _refit(
        self,
        steps: tuple[LayoutStep, ...],
        outer: tuple[Scope, Scope],
        old: Scope,
        new: Scope,
        cut: Cut,
    ) -> Scope:
        before, after, new = outer[0] | old, outer[1] | new, dict(new)
        for step in steps:
            for name in step.names:
                new[name] = after[name] = self._fitted(name, new[name], before, after, cut)
                dimensions = self._variables[name].dimensions
                # A shape may have cost it more items than were cut.
                size = dimensions[0].text if dimensions else ""
                if size in new and len(new[name]) < new[size]:
                    new[size] = after[size] = len(new[name])
            if step.options and step.times:
                rounds = _shortened(new[step.key], step.times, after, cut)
                new[step.key] = [
                    self._refit(step.options[each[OPTION]], (before, after), each, each, cut)
                    for each in rounds
                ]
        return new

    def _fitted(self, name: str, value: Any, before: Scope, after: Scope, cut: Cut) -> Any:
        variable, rule = self._variables[name], self._constraints[name]
        if rule.nodes and "permutation" not in rule.shape and cut.name in rule.nodes.names:
            first = int(rule.nodes.low) if isinstance(rule.nodes.low, int) else 1
            if "parents" in rule.shape:
                return _fewer_parents(value, first, cut)
            value = _fewer_nodes(value, first, rule, cut)
        if variable.dimensions:
            value = _shortened(value, variable.dimensions[0], after, cut)
        if variable.is_table:
            value = [_shortened(row, variable.dimensions[1], after, cut) for row in value]
        elif isinstance(value, str) and rule.length:
            value = _shortened(value, rule.length, after, cut)
        if (mended := reshaped(value, rule)) is not None:
            return mended
        return self._moved(name, value, 0, before, after, cut) if rule.names else value

    def _moved(
        self, name: str, value: Any, place: int, before: Scope, after: Scope, cut: Cut
    ) -> Any:
        if isinstance(value, list):
            return [self._moved(name, x, i, before, after, cut) for i, x in enumerate(value)]
        whole = self._constraints[name]
        bounds = innermost(whole, self._variables[name], place).range
        if not (isinstance(value, int) and bounds and bounds.names) or (whole.nodes and place < 2):
            return value
        with suppress(Unknowable):
            low, high = bounds.ends(after)
            if cut.shifts and cut.name in bounds.names:
                first = bounds.low if isinstance(bounds.low, int) else 1
                value -= clamp(value - first - cut.start + 1, 0, cut.width)
            value = max(value, value if low is None else int(low))
            return min(value, value if high is None else int(high))
        return value


def _without(items: Any, cut: Cut, width: int) -> Any:
    start = max(0, min(cut.start, len(items) - width))
    return items[:start] + items[start + width :]


def _shortened(items: Any, size: Range, known: Scope, cut: Cut) -> Any:
    most = size.ends(known)[1]
    if most is None or len(items) <= most:
        return items
    return _without(items, cut, len(items) - max(0, int(most)))


def _fewer_nodes(edges: list[Any], first: int, rule: Constraint, cut: Cut) -> list[Any]:
    """With `shifts`, a node that goes is merged into a neighbour. If not, its edges go with it."""
    gone = range(first + cut.start, first + cut.start + cut.width)
    merged: dict[int, int] = {}

    def stand_in(node: int) -> int:
        while (up := merged.get(node, node)) != node:
            merged[node] = node = merged.get(up, up)
        return node

    rest = []
    for edge in edges:
        one, other = sorted(map(stand_in, edge[:2]), key=gone.__contains__)
        if cut.shifts and other in gone and one != other:
            merged[other] = one
        else:
            rest.append(edge)
    kept: dict[Any, list[Any]] = {}
    is_rising = bool(rule.each and rule.each.sorted)
    for number, edge in enumerate(rest):
        ends = [stand_in(node) for node in edge[:2]]
        if any(node in gone for node in ends) or (ends[0] == ends[1] and edge[0] != edge[1]):
            continue
        ends = [node - cut.width * (node >= gone.stop) for node in ends]
        pair = tuple(ends if "directed" in rule.shape else sorted(ends))
        key = pair if "simple" in rule.shape or rule.distinct else number
        kept.setdefault(key, [*(sorted(ends) if is_rising else ends), *edge[2:]])
    return list(kept.values())


def _fewer_parents(parents: list[int], first: int, cut: Cut) -> list[int]:
    """A child of a node that goes is adopted by that node's parent. The root stays."""
    start = max(1, min(cut.start, len(parents) + 1 - cut.width))
    new_labels, kept = [first], []
    for node, parent in enumerate(parents, 1):
        adopter = new_labels[parent - first]
        if start <= node < start + cut.width:
            new_labels.append(adopter)
        else:
            kept.append(adopter)
            new_labels.append(first + len(kept))
    return kept
