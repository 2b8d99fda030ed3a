"""Ranks pairs of sources, in time linear in their number.

A source is a set of phrases. A phrase weighs less the more sources use it, and nothing if the
starter code has it. Two sources score the weight that they share over their mean weight. Beyond
a hundred sources, each is compared only with those that most often share its rarest phrases.
"""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from judge.similarity.phrases import phrase_set

THRESHOLD = 0.5
_FEW = 100
_RAREST = 48
_NEIGHBOURS = 8
_CANDIDATES = 12
# The weight of about three unusual lines. Less than this in common is no evidence of anything.
_LEAST_WEIGHT = 25.0
_CROWD = 8


@dataclass(frozen=True)
class Document:
    text: str
    language: str


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    """Positions among the documents given; `first` is the lower."""
    score: float
    """From 0 to 1."""


def similar_pairs(
    documents: Iterable[Document], starters: Iterable[Document] = (), threshold: float = THRESHOLD
) -> list[Pair]:
    """The pairs that score at least `threshold`, the most alike first.

    In a large ring of copies, every member is paired with some of the others, not with all.
    """
    given = {phrase for each in starters for phrase in phrase_set(each.text, each.language)}
    authors: dict[bytes, list[int]] = defaultdict(list)
    for position, document in enumerate(documents):
        written = phrase_set(document.text, document.language) - given
        authors[array("q", sorted(written)).tobytes()].append(position)
    # Exact copies count as one use of a phrase, or a ring would hide itself by its size.
    programs = [memoryview(packed).cast("q") for packed in authors]
    groups = list(authors.values())
    uses = Counter(phrase for program in programs for phrase in program)
    size = sum(map(len, groups))
    for program, group in zip(programs, groups, strict=True):
        if len(group) >= _CROWD and 2 * len(group) > size:  # This is what everyone writes.
            for phrase in program:
                uses[phrase] = size
    crowd = max(len(programs), max(uses.values(), default=0), _CROWD)
    by_uses = [math.log(crowd / max(count - 1, 1), crowd) for count in range(crowd + 1)]
    totals = [math.fsum(by_uses[uses[phrase]] for phrase in program) for program in programs]

    pairs = []
    for group, total in zip(groups, totals, strict=True):
        for index, first in enumerate(group):
            score = min(1.0, total / _LEAST_WEIGHT)
            pairs += [Pair(first, second, score) for second in group[index + 1 : index + _CROWD]]
    for left, right in set(_candidates(programs, uses)):
        common = set(programs[left]).intersection(programs[right])
        shared = math.fsum(by_uses[uses[phrase]] for phrase in common)
        score = shared / max((totals[left] + totals[right]) / 2, _LEAST_WEIGHT)
        if score >= threshold:
            for first in groups[left][:_CROWD]:
                pairs += [Pair(min(first, b), max(first, b), score) for b in groups[right][:_CROWD]]
    kept = (pair for pair in pairs if pair.score >= threshold)
    return sorted(kept, key=lambda pair: (-pair.score, pair.first, pair.second))


def _candidates(programs: Sequence[Sequence[int]], uses: Counter[int]) -> Iterator[tuple[int, int]]:
    if len(programs) <= _FEW:
        yield from combinations(range(len(programs)), 2)
        return
    users: dict[int, list[int]] = defaultdict(list)
    for index, program in enumerate(programs):
        for phrase in program:
            if uses[phrase] > 1:
                users[phrase].append(index)
    for index, program in enumerate(programs):
        shared = sorted((phrase for phrase in program if uses[phrase] > 1), key=uses.__getitem__)
        votes: Counter[int] = Counter()
        for phrase in shared[:_RAREST]:
            others = users[phrase]
            place = bisect_left(others, index)
            votes.update(others[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1])
        del votes[index]
        for other, _ in votes.most_common(_CANDIDATES):
            yield min(index, other), max(index, other)
