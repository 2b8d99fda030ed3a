"""Drawing the rounds of a repeat: how many there are, and each within its share of the totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from judge.values.bounds import names_in
from judge.values.constraints import Constraint
from judge.values.layout.layout import (
    Layer,
    Layout,
    LayoutStep,
    Scope,
    every_step,
)
from judge.values.layout.listing import is_list
from judge.values.layout.reading import misreading
from judge.values.layout.rows import RowSampler, sorts_of
from judge.values.layout.totals import Allowance, Totals
from judge.values.layout.writing import Writer
from judge.values.rng import Rng
from judge.values.sampling import bulk, domain
from judge.values.sampling.domain import Impossible
from judge.values.sampling.draw import LONGEST
from judge.values.sampling.hurting import Features
from judge.values.sampling.strong import settled
from judge.values.sampling.strong_draw import between
from judge.values.sampling.style import Style, Styles, busy_styles, random_styles

_POOL = 400
"""Of more rounds than this that are drawn one by one, some are repeated."""
_MOST_BYTES = 16 << 20
"""In one repeat of tests, where no total says how much there may be."""
_MANY_TESTS = (8, 40)


class WholeInput(NamedTuple):
    layout: Layout
    layers: Sequence[Layer]
    writer: Writer
    totals: Totals

    @property
    def order(self) -> list[str]:
        return list(self.layout.variables)


class RoundSampler(Protocol):
    def features(self) -> Iterator[Features]: ...

    def draw(
        self, rng: Rng, styles: Styles, outer: Scope, allowance: Allowance
    ) -> tuple[str, Counter[str]]:
        """Its text, and how much of each total it takes."""


class RepeatSampler:
    def __init__(self, whole: WholeInput, step: LayoutStep, bodies: Sequence[RoundSampler]) -> None:
        """`bodies` has one for each of the step's options."""
        self.step, self._whole = step, whole
        names = [
            name for option in step.options for each in every_step(option) for name in each.names
        ]
        self._names = names or whole.order
        is_flat = whole.layout.is_flat(step)
        derived = {n for layer in whole.layers for r in layer.values() for n in names_in(r.subject)}
        is_limited = not (derived | whole.totals.rules.keys()).isdisjoint(names)
        self._bodies = bodies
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
        self._is_list = is_list(whole.layout, whole.layers, step, is_limited)

    def counting(self, rng: Rng, style: Style) -> Style:
        """The style of the number of rounds."""
        if style.size == "min" or not self.is_tests or self._is_filled(style):
            return style
        cap = {"one": 1, "few": rng.int(2, 4), "many": rng.int(*_MANY_TESTS)}.get(style.rounds)
        return replace(style, size="max", cap=cap or style.cap, busy=False)

    def _is_filled(self, style: Style) -> bool:
        """A shape that is meant for the one largest test goes on every item of a list."""
        return self._is_list and style.is_planned and style.rounds == "one"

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
        self, rng: Rng, styles: Styles, known: Scope, allowance: Allowance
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
            Constraint(length=between(0, self._whole.totals.most_rounds(self.step))),
        )
        low, high = domain.length_ends(rules[: 1 if self.step.until is None else 2], known)
        if low > LONGEST:
            raise Impossible(f"{low:,} repeats are too many to make")
        style = self.counting(rng, styles[self._names[0]])
        high = max(low, min(high, style.cap or LONGEST))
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
        self, rng: Rng, styles: Styles, known: Scope, allowance: Allowance, sorts: Sequence[int]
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
        is_heavy = style.is_planned and style.values == "high"
        if style.size == "min" or is_heavy or self._is_filled(style):
            return styles
        draw = busy_styles if style.cap and style.is_small and rng.chance(0.4) else random_styles
        return settled(rng, draw(rng, self._whole.order, style.cap))  # type: ignore[arg-type]

    def _round(
        self, rng: Rng, styles: Styles, known: Scope, allowance: Allowance, sort: int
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
