"""Sources that are linked by likeness, directly or through others."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from judge.similarity.pairs import Pair

_AS_ALIKE = 0.05


@dataclass(frozen=True)
class Ring:
    links: tuple[Pair, ...]
    """The fewest pairs that hold it together, the most alike first: one less than its members."""
    pairs: tuple[Pair, ...]

    @property
    def members(self) -> list[int]:
        return sorted({position for pair in self.links for position in (pair.first, pair.second)})

    @property
    def core(self) -> "Ring":
        """The part that is about as alike as its closest pair. Chance likenesses hang on to it."""
        least = self.links[0].score - _AS_ALIKE
        return rings_of(pair for pair in self.links if pair.score >= least)[0]


def rings_of(pairs: Iterable[Pair]) -> list[Ring]:
    """In the order of their closest pairs. Each ring's links are its maximum spanning tree."""
    leaders: dict[int, int] = {}

    def leader(position: int) -> int:
        while (above := leaders.setdefault(position, position)) != position:
            leaders[position] = position = leaders[above]
        return position

    ordered, links = sorted(pairs, key=lambda pair: -pair.score), set()
    for pair in ordered:
        if (first := leader(pair.first)) != (second := leader(pair.second)):
            leaders[second] = first
            links.add(pair)
    rings: dict[int, list[Pair]] = defaultdict(list)
    for pair in ordered:
        rings[leader(pair.first)].append(pair)
    return [
        Ring(tuple(filter(links.__contains__, joined)), tuple(joined)) for joined in rings.values()
    ]
