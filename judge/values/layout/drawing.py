"""Drawing a whole input: each scope's values by the sampler, and then its repeats."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any

from judge.values.bounds import Range, Unknowable, evaluate, names_in
from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    InputVariable,
    Layer,
    Layout,
    LayoutStep,
    Scope,
    amount,
    every_step,
    names_of,
    type_of,
)
from judge.values.layout.reading import misreading
from judge.values.layout.rounds import RepeatSampler, WholeInput
from judge.values.layout.totals import Allowance, Totals, ceilings_of, share_of_total
from judge.values.layout.writing import Writer
from judge.values.rng import Rng
from judge.values.sampling.domain import Impossible
from judge.values.sampling.hurting import Features, hurting_plan
from judge.values.sampling.sampler import Plan
from judge.values.sampling.strong import Ceiling, StrongSampler, room_for, settled
from judge.values.sampling.style import Styles
from judge.values.signature import Args
from judge.values.types.calls import Param


class LayoutSampler:
    def __init__(self, layout: Layout, argument: str, *layers: Layer) -> None:
        """A case is its text, under the name `argument`. The first layer is the problem's."""
        self._whole = WholeInput(layout, layers, Writer(layout, layers[0]), Totals(layout, layers))
        self.order, self._argument = self._whole.order, argument
        self._top = _Body(self._whole, layout.steps)

    def sample(self, rng: Rng, styles: Styles) -> Args:
        text, _ = self._top.draw(rng, settled(rng, styles), {}, self._whole.totals.allowance)
        if fault := misreading(self._whole.layout, self._whole.layers, text):
            raise Impossible(fault.partition(": ")[2] if fault.startswith("line") else fault)
        return {self._argument: text}

    def large_plan(self) -> Plan:
        every = list(self._top.features())
        merged: Any = [max(values) for values in zip(*every, strict=True)]
        lone = tuple(name for each in every for name in each.lone)
        return hurting_plan(self.order, Features(*merged)._replace(lone=lone))


class _Body:
    """The steps of the whole input, or of one round of a repeat."""

    def __init__(self, whole: WholeInput, steps: tuple[LayoutStep, ...]) -> None:
        self._whole, self._steps = whole, steps
        layout, names = whole.layout, names_of(steps)
        variables = {name: layout.variables[name] for name in names}
        layers = [
            {n: rule for n, rule in layer.items() if n in variables} for layer in whole.layers
        ]
        layers.append({name: _of_dimensions(each) for name, each in variables.items()})
        self._repeats = [
            RepeatSampler(whole, step, [_Body(whole, option) for option in step.options])
            for step in steps
            if step.options
        ]
        ceilings, self._totals = [], {}
        for label, rule in (entry for layer in whole.layers for entry in layer.items()):
            subjects = set(names_in(rule.subject)) or {label}
            if rule.subject and rule.range and rule.range.high is not None:
                ceilings.append(Ceiling(rule.subject, rule.range.high))
            if label in whole.totals.rules and rule.total:
                ceilings += ceilings_of(label, rule, layout.variables.get(label))
                if not subjects.isdisjoint(names):
                    self._totals[label] = rule.subject or label
                if label in variables:
                    layers.append({label: share_of_total(label, variables[label])})
        for repeat in self._repeats:
            ceilings += _room_for_rounds(whole, repeat.step)
            count = repeat.step.times
            if (
                count
                and isinstance(count.high, str)
                and (most := whole.totals.most_rounds(repeat.step))
            ):
                ceilings.append(Ceiling(count.high, most))
        params = tuple(Param(n, type_of(each, whole.layers[0][n])) for n, each in variables.items())
        self._counts = {n for step in every_step(steps) if step.times for n in step.times.names}
        inner = [
            n for step in steps for each in every_step(sum(step.options, ())) for n in each.names
        ]
        for name in inner:
            self._counts.update(*(each.names for each in layout.variables[name].dimensions))
            self._counts.update(whole.layers[0][name].names)
        self._sampler = StrongSampler(params, *layers, sizes=self._counts, ceilings=ceilings)
        needed = {n for name in (*names, *inner) for n in whole.layers[0][name].names}
        needed.update(*(d.names for n in (*names, *inner) for d in layout.variables[n].dimensions))
        self._test_counts = {
            count.high: repeat
            for repeat in self._repeats
            if (count := repeat.step.times) and count.high in names and count.high not in needed
        }

    def features(self) -> Iterator[Features]:
        own = self._sampler.features()
        yield own._replace(lone=tuple(name for name in own.lone if name not in self._counts))
        for repeat in self._repeats:
            yield from repeat.features()

    def draw(
        self, rng: Rng, styles: Styles, outer: Scope, allowance: Allowance
    ) -> tuple[str, Counter[str]]:
        own_styles = dict(styles)
        for name, repeat in self._test_counts.items():
            own_styles[name] = repeat.counting(rng, styles[name])
        scope = self._sampler.drawn(rng, own_styles, outer | allowance)
        known, used = outer | scope, Counter[str]()
        for label, subject in self._totals.items():
            with suppress(Unknowable):
                value = known[label] if subject == label else evaluate(subject, known)
                used[f"${label}"] += amount(value)
        for repeat in self._repeats:
            left = {key: most - used[key] for key, most in allowance.items()}
            scope[repeat.step.key], taken = repeat.draw(rng, styles, known, left)
            used.update(taken)
        return self._whole.writer.steps(self._steps, scope), used


def _room_for_rounds(whole: WholeInput, repeat: LayoutStep) -> Iterator[Ceiling]:
    """A round that draws its own sizes keeps them small; one that is given them cannot."""
    inner = {name for step in every_step((repeat,)) for name in step.names}
    rounds = Constraint(length=repeat.times)
    yield from room_for((rounds,))
    for name in names_of(sum(repeat.options, ())):
        for rule in (_of_dimensions(whole.layout.variables[name]), whole.layers[0][name]):
            ceilings = room_for((rounds._replace(each=rule),))
            yield from (each for each in ceilings if inner.isdisjoint(names_in(each.subject)))


def _of_dimensions(variable: InputVariable) -> Constraint:
    def outer(inner: Constraint | None, size: Range) -> Constraint:
        return Constraint(length=size, each=inner)

    return reduce(outer, reversed(variable.dimensions), None) or Constraint()
