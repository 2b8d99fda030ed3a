"""The large cases of `format: 2`: every shape at the largest size, with the extremes together."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from judge.values.sampling.style import Style, Styles, for_all

_Named = tuple[str, Style]
_LARGEST = Style(
    None,
    "max",
    pick="random",
    labels="shuffled",
    density="any",
    rounds="one",
    span="random",
    mix="even",
    is_planned=True,
)
_HEAVY = replace(_LARGEST, values="high", pick="high")


class Features(NamedTuple):
    """What a problem's input has, and so which cases are worth their size."""

    has_trees: bool = False
    """Or graphs, which hold one."""
    has_graphs: bool = False
    has_binary_trees: bool = False
    has_lists: bool = False
    has_grids: bool = False
    has_spans: bool = False
    has_tests: bool = False
    sorts: int = 0
    """Of query."""
    lone: tuple[str, ...] = ()
    """The single values that count nothing."""


def hurting_plan(names: Sequence[str], features: Features) -> Iterator[tuple[str, Styles]]:
    """The families take turns, so that a plan that is cut short has some of each."""
    families = [
        [("largest", _LARGEST), ("highest", replace(_HEAVY, span="widest"))],
        [("lowest", replace(_LARGEST, values="low", pick="low"))],
        *[list(_trees())] * features.has_trees,
        *[list(_graphs())] * features.has_graphs,
        *[list(_binary_trees())] * features.has_binary_trees,
        *[list(_lists(bool(features.lone)))] * features.has_lists,
        *[list(_grids())] * features.has_grids,
        *[list(_queries(features.sorts))] * (features.has_spans or features.sorts > 1),
        *[list(_tests())] * features.has_tests,
    ]
    for turn in zip_longest(*families):
        for stem, style in filter(None, turn):
            yield stem, for_all(names, style)
    yield from _corners(names, features)


def _trees() -> Iterator[_Named]:
    for form in ("path", "star", "caterpillar"):
        for labels in ("rising", "falling", "shuffled"):
            yield f"{form}-{labels}", replace(_HEAVY, form=form, labels=labels, span="widest")
    yield "path", replace(_LARGEST, form="path", labels="rising", pick="half")
    for form, values in (
        ("deep", "random"),
        ("broom", "low"),
        ("balanced", "few"),
        ("spider", "near-high"),
    ):
        yield form, replace(_LARGEST, form=form, values=values)


def _graphs() -> Iterator[_Named]:
    sparse = replace(_HEAVY, form="path", density="sparsest")
    yield "sparsest", replace(sparse, labels="rising", order="reversed")
    yield "densest", replace(_LARGEST, density="densest")
    yield "hub", replace(_LARGEST, form="hub", labels="rising")
    yield "layers", replace(_HEAVY, form="layers", labels="rising")
    yield "sparsest", sparse
    yield (
        "detours",
        replace(_LARGEST, density="densest", labels="rising", order="reversed", busy=True),
    )
    yield "detours", replace(_LARGEST, form="deep", labels="rising", busy=True)
    yield "sparsest", replace(_LARGEST, density="sparsest")
    yield "densest", replace(_HEAVY, density="densest")


def _binary_trees() -> Iterator[_Named]:
    for form, values in product(("left", "right", "zigzag", "balanced"), ("high", "random")):
        yield f"tree-{form}", replace(_HEAVY, form=form, values=values)


def _lists(has_lone: bool) -> Iterator[_Named]:
    yield "sorted", replace(_LARGEST, order="sorted", pick="high")
    yield "reversed", replace(_LARGEST, order="reversed", pick="half")
    yield "equal", replace(_LARGEST, values="ones", pick="item")
    yield "zeros", replace(_LARGEST, values="zeros", pick="small")
    yield "extremes", replace(_LARGEST, values="extremes", order="periodic", pick="related")
    yield "near-high", replace(_LARGEST, values="near-high", pick="half")
    if has_lone:
        yield "equal", replace(_LARGEST, values="ones", pick="high")
        yield "equal", replace(_LARGEST, values="ones", pick="pair")
        yield "equal", replace(_LARGEST, values="middle", pick="pair")
        yield "equal", replace(_LARGEST, values="ones", pick="half")
        yield "highest", replace(_HEAVY, pick="low")
        yield "lowest", replace(_HEAVY, values="low")
    yield "few", replace(_LARGEST, values="few", pick="related")
    yield "consecutive", replace(_LARGEST, order="consecutive", pick="half")
    yield "last-differs", replace(_LARGEST, values="low", order="last-differs", pick="half")
    yield "small", replace(_LARGEST, values="modest", pick="related")
    yield "palindrome", replace(_LARGEST, values="few", order="nested")
    yield "mountain", replace(_LARGEST, order="mountain", pick="notable")
    yield "valley", replace(_LARGEST, order="valley", pick="small")
    yield "halves", replace(_LARGEST, values="extremes", order="sorted", pick="high")
    yield "sparse", replace(_LARGEST, values="sparse", pick="small")


def _grids() -> Iterator[_Named]:
    square = replace(_LARGEST, size="square", span="widest")
    yield "snake", replace(square, order="snake", values="low")
    yield "uniform", replace(square, values="low")
    yield "snake", replace(square, order="snake", values="high")
    yield "sparse", replace(square, values="sparse")
    yield "dense", replace(square, values="dense")
    yield "uniform", replace(square, values="high")
    yield "wide", replace(_LARGEST, size="wide", values="sparse")
    yield "tall", replace(_LARGEST, size="tall", values="sparse")


def _queries(sorts: int) -> Iterator[_Named]:
    widest = replace(_LARGEST, span="widest")
    yield "widest", widest
    for sort in range(sorts if sorts > 1 else 0):
        yield f"mostly-sort-{sort + 1}", replace(widest, values="near-high", mix=str(sort))
    yield "phases", replace(_HEAVY, span="widest", mix="phases")
    for values in ("high", "low") if sorts > 1 else ():
        yield "overwritten", replace(_LARGEST, values=values, mix="phases", span="sweep")
    for span in ("narrow", "first", "last"):
        yield (
            f"{span}-spans",
            replace(
                _LARGEST, span=span, values="near-high", mix="phases" if span == "first" else "even"
            ),
        )


def _tests() -> Iterator[_Named]:
    yield "most-tests", replace(_LARGEST, rounds="most", pick="related", size="random")
    yield "most-tests", replace(_HEAVY, rounds="most")
    yield "most-tests", replace(_LARGEST, rounds="most", values="small", pick="related")
    yield "few-tests", replace(_LARGEST, rounds="few", size="random", pick="related")
    yield "few-tests", replace(_HEAVY, rounds="few")


def _corners(names: Sequence[str], features: Features) -> Iterator[tuple[str, Styles]]:
    """One value, or one list, at an end while the rest are at the other."""
    has_bulk = features.has_lists or features.has_trees or features.has_binary_trees
    if not has_bulk:
        lone = features.lone[:4]
        for picks in product(("high", "low", "near-high"), repeat=len(lone)):
            own = (replace(_LARGEST, pick=pick, values=pick) for pick in picks)
            yield "corner", for_all(names, _HEAVY) | dict(zip(lone, own, strict=True))
        yield from [("notable", for_all(names, replace(_LARGEST, pick="notable")))] * 12
    for name in features.lone[:3] if has_bulk else ():
        for pick in ("low", "half"):
            one = replace(_LARGEST, pick=pick, size="min" if pick == "low" else "half")
            yield f"{name}-{pick}", for_all(names, _LARGEST) | {name: one}


def middle_plan(names: Sequence[str]) -> Iterator[tuple[str, Styles]]:
    """Large values at sizes that can still be read, where most overflows already show."""
    for cap, form in ((5, "path"), (40, "star"), (1000, "path")):
        for values in ("high", "low", "near-high", "random"):
            pick = "high" if values == "random" else values
            style = replace(_LARGEST, cap=cap, values=values, pick=pick, form=form, span="widest")
            yield f"{values}-values", for_all(names, style)
