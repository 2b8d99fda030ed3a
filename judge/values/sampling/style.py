"""The kinds of value that can be asked for, and the plan of those that every test set gets."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.values.rng import Rng

VALUES = {
    "small": 6,
    "few": 4,
    "random": 4,
    "modest": 3,
    "extremes": 2,
    "sparse": 2,
    "dense": 2,
    "equal": 1,
    "negative": 1,
    "positive": 2,
    "near-high": 1,
    "near-low": 1,
    "low": 0.3,
    "high": 0.3,
    "zeros": 0.3,
}
ORDERS = {
    "as-drawn": 12,
    "sorted": 2,
    "reversed": 2,
    "almost-sorted": 2,
    "mountain": 1,
    "valley": 1,
    "rotated": 1,
    "palindrome": 2,
    "periodic": 2,
    "runs": 2,
    "consecutive": 1,
    "nested": 2,
}
PICKS = {"related": 5, "small": 3, "random": 3, "low": 1, "high": 1, "near-high": 1, "near-low": 1}
FORMS = {"random": 6, "balanced": 2, "left": 1, "right": 1, "zigzag": 1}


class Style(Struct, frozen=True):
    cap: int | None = None
    """No length passes this, unless its constraint forces it to."""
    size: str = "random"
    """`min`, `max`, `random`; or for tables `wide`, `tall` and `square`."""
    values: str = "random"
    """Of the items of an array, string, list or tree."""
    order: str = "as-drawn"
    pick: str = "random"
    """Of a number that stands alone. `related` derives a value from the other arguments."""
    form: str = "random"
    """Of a tree, or of the graph that a list of pairs describes."""
    busy: bool = False
    """Graphs are dense, strings share a few letters, and a lone number is no special one."""
    # The strong sampler alone reads the rest, and picks at random those that are left empty.
    labels: str = ""
    """Of a graph's nodes, from its root on: `rising`, `falling` or `shuffled`."""
    density: str = ""
    """Of a graph: `sparsest`, `densest`, or `any` for what the sizes give."""
    rounds: str = ""
    """Of a repeat of tests: `one`, `few`, `many` or `most`."""
    span: str = ""
    """Of the positions in a query: `widest`, `narrow`, `first`, `last`, `sweep` or `random`."""
    mix: str = ""
    """Of queries of several sorts: `even`, `phases`, or the number of the usual sort."""
    is_planned: bool = False

    @property
    def is_small(self) -> bool:
        """If not, it is one of the large cases, perhaps at less than its full size."""
        return self.cap is not None and not self.is_planned


Styles = dict[str, Style]


def random_styles(rng: Rng, names: Sequence[str], cap: int | None) -> Styles:
    def one() -> Style:
        size = rng.choice({"random": 6, "max": 4, "wide": 0.5, "tall": 0.5})
        values, order, pick, form = (rng.choice(kinds) for kinds in (VALUES, ORDERS, PICKS, FORMS))
        return Style(cap, size, values, order, pick, form)

    # Arguments that share a style meet in ways that independent ones seldom do.
    shared = one()
    return {name: shared if rng.chance(0.7) else one() for name in names}


def busy_styles(rng: Rng, names: Sequence[str], cap: int) -> Styles:
    """No special shape, but much going on: what a method that is nearly right needs to go wrong."""
    values = rng.choice({"small": 2, "modest": 3, "random": 2, "positive": 1})
    long = Style(cap + 3, "max", values, pick="related", busy=True)
    # One argument is often looked for in another, so it has to be much the shorter.
    short = replace(long, cap=rng.int(2, 4))
    longest = rng.choice(names) if names and rng.chance(0.7) else None
    return {name: long if longest in (None, name) else short for name in names}


def small_plan(names: Sequence[str]) -> Iterator[tuple[str, Styles]]:
    """Every lower boundary, the tiny sizes, and each shape at a size that a person can read."""
    for values in ("zeros", "low", "high"):
        pick = "small" if values == "zeros" else values
        yield "smallest", for_all(names, Style(None, "min", values, pick=pick))
    for cap in (1, 2, 3):
        for values in ("small", "equal", "extremes"):
            yield "tiny", for_all(names, Style(cap, "max", values, pick="related"))
    base = Style(8, "max", "modest", pick="related")
    for name in names:
        for end, size in (("low", "min"), ("high", "max")):
            yield f"{name}-{end}", for_all(names, base) | {name: Style(8, size, end, pick=end)}
            near = Style(8, "max", f"near-{end}", pick=f"near-{end}")
            yield f"{name}-near-{end}", for_all(names, base) | {name: near}
    for values in VALUES:
        yield values, for_all(names, replace(base, values=values))
    for order in ORDERS:
        yield order, for_all(names, replace(base, order=order))
    for size in ("wide", "tall"):
        yield size, for_all(names, replace(base, size=size, values="few"))


def large_plan(names: Sequence[str]) -> Iterator[tuple[str, Styles]]:
    """The largest sizes, in the shapes that overflow a sum or make a fast method slow."""
    for style in (
        Style(None, "max", "random", pick="related"),
        Style(None, "max", "high", pick="high", form="left"),
        Style(None, "max", "low", pick="low", form="right"),
        Style(None, "max", "random", "sorted", "high", "right"),
        Style(None, "max", "random", "reversed", "random", "zigzag"),
        Style(None, "max", "few", pick="related", form="balanced"),
        Style(None, "max", "dense", pick="random"),
        Style(None, "max", "sparse", pick="small"),
        Style(None, "max", "extremes", "periodic", "related"),
        Style(None, "max", "low", pick="high"),
        Style(None, "max", "near-high", "nested", "random"),
        Style(None, "max", "zeros", pick="small"),
        Style(None, "max", "positive", "consecutive", "related", "balanced"),
        Style(None, "wide", "few", pick="related"),
        Style(None, "tall", "few", pick="related"),
    ):
        yield "largest", for_all(names, style)


def for_all(names: Sequence[str], style: Style) -> Styles:
    return dict.fromkeys(names, style)
