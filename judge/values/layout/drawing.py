"""Drawing a whole input: each scope's values by the sampler, and then its repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from msgspec.structs import replace

from judge.values.bounds import Expression, Range, Unknowable, evaluate, names_in
from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    TEXT,
    WORD,
    InputVariable,
    Layer,
    Layout,
    LayoutStep,
    Scope,
    amount,
    every_step,
    innermost,
    names_of,
    type_of,
)
from judge.values.layout.reading import misreading
from judge.values.layout.rows import RowSampler, sorts_of
from judge.values.layout.writing import Writer
from judge.values.rng import Rng
from judge.values.sampling import bulk, domain
from judge.values.sampling.domain import Impossible
from judge.values.sampling.hurting import Features, hurting_plan
from judge.values.sampling.sampler import Plan
from judge.values.sampling.strong import Ceiling, StrongSampler, settled
from judge.values.sampling.strong_draw import between
from judge.values.sampling.style import Style, Styles, busy_styles, random_styles
from judge.values.signature import Args
from judge.values.types.calls import Param

_POOL = 400
"""Of more rounds than this that are drawn one by one, some are repeated."""
_MOST_BYTES = 16 << 20
"""In one repeat of tests, where no total says how much there may be."""
_MANY_TESTS = (8, 40)

_Allowance = dict[str, Any]
"""What is left of each total. The key is `$` and its label, so that a bound can name it."""


class LayoutSampler:
    def __init__(self, layout: Layout, argument: str, *layers: Layer) -> None:
        """A case is its text, under the name `argument`. The first layer is the problem's."""
        self.layout, self.layers, self._argument = layout, layers, argument
        self.writer = Writer(layout, layers[0])
        self.order = list(layout.variables)
        self.totals: dict[str, Constraint] = {}
        self._allowance: _Allowance = {}
        for label, rule in (entry for layer in layers for entry in layer.items()):
            with suppress(Unknowable):
                if rule.total and (most := evaluate(rule.total.high, {})) is not None:
                    self.totals[label] = rule
                    self._allowance[f"${label}"] = min(most, self._allowance.get(f"${label}", most))
        self._top = _Body(self, layout.steps)

    def sample(self, rng: Rng, styles: Styles) -> Args:
        text, _ = self._top.draw(rng, settled(rng, styles), {}, self._allowance)
        if fault := misreading(self.layout, self.layers, text):
            raise Impossible(fault.partition(": ")[2] if fault.startswith("line") else fault)
        return {self._argument: text}

    def large_plan(self) -> Plan:
        every = list(self._top.features())
        merged: Any = [max(values) for values in zip(*every, strict=True)]
        lone = tuple(name for each in every for name in each.lone)
        return hurting_plan(self.order, Features(*merged)._replace(lone=lone))

    def most_rounds(self, repeat: LayoutStep) -> int | None:
        """As many as the totals leave room for, if each is as small as it can be."""
        if len(repeat.options) > 1:
            return None
        names = set(names_of(repeat.options[0]))
        own = [label for label in self.totals if label in names]
        least = {label: self._least(label) for label in own}
        return min(
            (self._allowance[f"${n}"] // least[n] for n in own if least[n] > 0), default=None
        )

    def _least(self, name: str) -> int:
        rules = domain.rules_for(name, self.layers)
        lows = [each.low for rule in rules for each in (rule.range, rule.length) if each]
        return max(
            [
                1 if self.layout.variables[name].dimensions else 0,
                *(low if isinstance(low, int) else 1 for low in lows),
            ]
        )


class _Body:
    """The steps of the whole input, or of one round of a repeat."""

    def __init__(self, whole: LayoutSampler, steps: tuple[LayoutStep, ...]) -> None:
        self._whole, self._steps = whole, steps
        layout, names = whole.layout, names_of(steps)
        variables = {name: layout.variables[name] for name in names}
        layers = [
            {n: rule for n, rule in layer.items() if n in variables} for layer in whole.layers
        ]
        layers.append({name: _of_dimensions(each) for name, each in variables.items()})
        self._repeats = [_Repeat(whole, step) for step in steps if step.options]
        ceilings, self._totals = [], {}
        for label, rule in (entry for layer in whole.layers for entry in layer.items()):
            subjects = set(names_in(rule.subject)) or {label}
            if rule.subject and rule.range and rule.range.high is not None:
                ceilings.append(Ceiling(rule.subject, rule.range.high))
            if label in whole.totals and rule.total:
                ceilings += _ceilings_of(label, rule, layout.variables.get(label))
                if not subjects.isdisjoint(names):
                    self._totals[label] = rule.subject or label
                if label in variables:
                    layers.append({label: _of_total(label, variables[label])})
        for repeat in self._repeats:
            count = repeat.step.times
            if count and isinstance(count.high, str) and (most := whole.most_rounds(repeat.step)):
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
        tests = [repeat.step.times for repeat in self._repeats if repeat.is_tests]
        self._test_counts = [
            count.high
            for count in tests
            if count and count.high in names and count.high not in needed
        ]

    def features(self) -> Iterator[Features]:
        own = self._sampler.features()
        yield own._replace(lone=tuple(name for name in own.lone if name not in self._counts))
        for repeat in self._repeats:
            yield from repeat.features()

    def draw(
        self, rng: Rng, styles: Styles, outer: Scope, allowance: _Allowance
    ) -> tuple[str, Counter[str]]:
        """Its text, and how much of each total it takes."""
        own_styles = dict(styles)
        for name in self._test_counts:
            own_styles[name] = _counting(rng, styles[name])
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


class _Repeat:
    def __init__(self, whole: LayoutSampler, step: LayoutStep) -> None:
        self.step, self._whole = step, whole
        names = [
            name for option in step.options for each in every_step(option) for name in each.names
        ]
        self._names = names or whole.order
        is_flat = whole.layout.is_flat(step)
        derived = {n for layer in whole.layers for r in layer.values() for n in names_in(r.subject)}
        is_limited = not (derived | whole.totals.keys()).isdisjoint(names)
        self._bodies = [_Body(whole, option) for option in step.options]
        self._rows = [
            RowSampler(whole.layout, option[0], whole.layers)
            for option in step.options
            if is_flat and not is_limited
        ]
        rules = [
            rule
            for layer in whole.layers
            for n, rule in layer.items()
            if n in names or rule.subject
        ]
        sizes = [size for name in names for size in whole.layout.variables[name].dimensions]
        counts = [each.times for each in every_step((step,)) if each.times]
        self._needs = derived.union(*(r.names for r in rules), *(s.names for s in sizes + counts))
        first_lines = step.options[0]
        self.is_tests = len(step.options) == 1 and (
            len(first_lines) > 1 or is_limited or not is_flat
        )

    def features(self) -> Iterator[Features]:
        has_spans = any(each.has_spans for each in self._rows)
        yield Features(
            has_lists=bool(self._rows),
            has_spans=has_spans,
            has_tests=self.is_tests,
            sorts=len(self.step.options),
        )
        for body in () if self._rows else self._bodies:
            yield from body.features()

    def draw(
        self, rng: Rng, styles: Styles, known: Scope, allowance: _Allowance
    ) -> tuple[str, Counter[str]]:
        style, count = styles[self._names[0]], self._count(rng, styles, known)
        sorts = sorts_of(rng, count, len(self.step.options), style.mix)
        # Where each line is a test of its own, a small case is best with every one different.
        if self._rows and not (style.is_small and count <= 50 and self._is_whole_input(known)):
            lines = [
                self._lines(rng, styles, known, n, sorts.count(n)) for n in range(len(self._rows))
            ]
            return "".join(
                [next(lines[sort]) for sort in sorts] if lines[1:] else lines[0]
            ), Counter()
        # Each round would look through a long value for something to resemble.
        known = {
            name: value for name, value in known.items() if name in self._needs or _is_short(value)
        }
        if count > _POOL:
            return self._pooled(rng, styles, known, allowance, sorts)
        texts, used, size = [], Counter[str](), 0
        for index, sort in enumerate(sorts):
            shares = {key: (most - used[key]) // (count - index) for key, most in allowance.items()}
            own = self._varied(rng, styles) if index and self.is_tests else styles
            if size > _MOST_BYTES:
                own = {name: replace(each, cap=each.cap or 50) for name, each in own.items()}
            text, taken = self._round(rng, own, known, shares, sort)
            texts.append(text)
            used.update(taken)
            size += len(text)
        return "".join(texts), used

    def _is_whole_input(self, known: Scope) -> bool:
        return (
            len(known) <= 1
            and len(self.step.options) == 1
            and self._whole.layout.steps[-1] is self.step
        )

    def _count(self, rng: Rng, styles: Styles, known: Scope) -> int:
        assert self.step.times
        rules = (
            Constraint(length=self.step.times),
            Constraint(length=between(0, self._whole.most_rounds(self.step))),
        )
        low, high = domain.length_ends(rules[: 1 if self.step.until is None else 2], known)
        style = styles[self._names[0]]
        style = _counting(rng, style) if self.is_tests else style
        high = max(low, min(high, style.cap or high))
        return low if style.size == "min" else high if style.size == "max" else rng.int(low, high)

    def _lines(
        self, rng: Rng, styles: Styles, known: Scope, sort: int, count: int
    ) -> Iterator[str]:
        if not count:
            return iter(())
        if (style := styles[self._names[0]]).span == "sweep":
            # The first sort overwrites one item after another, and the rest then ask about them.
            undoing = replace(style, values="low" if style.values == "high" else "high")
            own = replace(style, values="random", span="first") if sort else undoing
            styles = dict.fromkeys(styles, own)
        columns = self._rows[sort].columns(rng, styles, known, count)
        return iter(self._whole.writer.rows(self.step.options[sort][0], columns, count))

    def _pooled(
        self, rng: Rng, styles: Styles, known: Scope, allowance: _Allowance, sorts: Sequence[int]
    ) -> tuple[str, Counter[str]]:
        count = len(sorts)
        shares = {key: most // count for key, most in allowance.items()}
        pools: list[list[tuple[str, Counter[str]]]] = [[] for _ in self._bodies]
        for sort, pool in enumerate(pools):
            own = styles
            for _ in range(_POOL // len(pools)):
                pool.append(self._round(rng, own, known, shares, sort))
                if len(pool[-1][0]) * count > _MOST_BYTES and not own[self._names[0]].cap:
                    cap = max(2, _MOST_BYTES // count // 20)
                    styles = {name: replace(each, cap=cap) for name, each in styles.items()}
                    pool.pop()
                own = self._varied(rng, styles) if self.is_tests else styles
        places = zip(sorts, bulk.raw(rng, count), strict=True)
        chosen = [(sort, raw % len(pools[sort])) for sort, raw in places]
        used = Counter[str]()
        for (sort, place), times in Counter(chosen).items():
            used.update({key: taken * times for key, taken in pools[sort][place][1].items()})
        return "".join([pools[sort][place][0] for sort, place in chosen]), used

    def _varied(self, rng: Rng, styles: Styles) -> Styles:
        """For a further test in one input. A case of extremes stays so."""
        style = styles[self._names[0]]
        if style.size == "min" or (style.is_planned and style.values == "high"):
            return styles
        draw = busy_styles if style.cap and style.is_small and rng.chance(0.4) else random_styles
        return settled(rng, draw(rng, self._whole.order, style.cap))  # type: ignore[arg-type]

    def _round(
        self, rng: Rng, styles: Styles, known: Scope, allowance: _Allowance, sort: int
    ) -> tuple[str, Counter[str]]:
        """One bad round among many must not lose them all."""
        body = self._bodies[sort]
        for _ in range(8):
            with suppress(Impossible):
                text, used = body.draw(rng, styles, known, allowance)
                if self._is_sound(sort, known, text):
                    return text, used
            styles = settled(rng, random_styles(rng, self._whole.order, styles[self._names[0]].cap))
        return body.draw(rng, styles, known, allowance)

    def _is_sound(self, sort: int, known: Scope, text: str) -> bool:
        if self.step.until and text.partition("\n")[0] == self.step.until:
            return False
        layout = self._whole.layout._replace(steps=self.step.options[sort])
        return len(text) > 2000 or not misreading(layout, self._whole.layers, text, known)


def _is_short(value: Any) -> bool:
    return not isinstance(value, list | str) or len(value) <= _POOL


def _counting(rng: Rng, style: Style) -> Style:
    """The style of a number of tests."""
    if style.size == "min":
        return style
    cap = {"one": 1, "few": rng.int(2, 4), "many": rng.int(*_MANY_TESTS)}.get(style.rounds)
    cap = cap or style.cap
    return replace(style, size="max", cap=cap, busy=False)


def _of_dimensions(variable: InputVariable) -> Constraint:
    def outer(inner: Constraint | None, size: Range) -> Constraint:
        return Constraint(length=size, each=inner)

    return reduce(outer, reversed(variable.dimensions), None) or Constraint()


def _cells(variable: InputVariable) -> Expression:
    rows, columns, *_ = [*(each.high for each in variable.dimensions), 1, 1]
    return ["Mult", rows, columns]


def _ceilings_of(label: str, rule: Constraint, variable: InputVariable | None) -> list[Ceiling]:
    """On the sizes that a total bears on."""
    if variable is None or not variable.dimensions:
        return [Ceiling(rule.subject or label, f"${label}")]
    item = innermost(rule, variable)
    bounds = None if variable.is_unspaced else item.range or item.length
    least = bounds.low if bounds and isinstance(bounds.low, int) else 1
    return [Ceiling(["Mult", _cells(variable), least], f"${label}")]


def _of_total(label: str, variable: InputVariable) -> Constraint:
    """Each item's share."""
    if variable.is_unspaced:
        return Constraint()
    share = Range(None, ["Div", f"${label}", ["max", 1, _cells(variable)]], "")
    is_word = variable.forms[0] in (WORD, TEXT)
    rule = Constraint(length=share) if is_word else Constraint(range=share)
    for _ in variable.dimensions:
        rule = Constraint(each=rule)
    return rule if is_word or variable.dimensions else Constraint()
