"""Steps from one style to a near one, for a search to go where no plan does."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from judge.values.rng import Rng
from judge.values.sampling import graphs
from judge.values.sampling.style import FORMS, ORDERS, PICKS, VALUES, Styles

_ENDS = ("high", "low", "near-high", "near-low", "extremes")
_TRAITS: dict[str, Sequence[Any]] = {
    "cap": (2, 8, 40, 300, None),
    "size": ("max", "half", "square", "wide", "tall"),
    "values": (*VALUES, "ones", "middle"),
    "order": (*ORDERS, "last-differs", "snake"),
    "pick": (*PICKS, "half", "item", "pair", "notable"),
    "form": (*FORMS, *graphs.FORMS, "hub", "layers"),
    "busy": (False, True),
    "labels": ("rising", "falling", "shuffled"),
    "density": ("any", "sparsest", "densest"),
    "rounds": ("one", "few", "many", "most"),
    "span": ("random", "widest", "narrow", "first", "last", "sweep"),
    "mix": ("even", "phases", "0", "1"),
}
_WEIGHTS = dict.fromkeys(_TRAITS, 1) | {"values": 4, "cap": 3, "order": 2, "form": 2}


def varied(rng: Rng, styles: Styles) -> Styles:
    """With a few traits changed, each of one value's style or of all of them."""
    for _ in range(rng.int(1, 3)):
        trait = rng.choice(_WEIGHTS)
        change = {trait: rng.choice(_TRAITS[trait])}
        # One size that is held down gives a lopsided input, such as many edges on few nodes.
        names = list(styles) if trait != "cap" and rng.chance() else [rng.choice(list(styles))]
        styles = styles | {name: replace(styles[name], **change) for name in names}
    return styles


def at_ends(rng: Rng, styles: Styles) -> Styles:
    """Each value at one of its ends, whatever the others are at."""
    ends = {name: rng.choice(_ENDS) for name in styles}
    return {name: replace(styles[name], values=end, pick=end) for name, end in ends.items()}
