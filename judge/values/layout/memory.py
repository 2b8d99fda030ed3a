"""The rounds of a repeat that have been read. A long generated one has the same few many times."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judge.values.layout.layout import Scope

_MOST_ROUNDS = 2000
_MOST_LENGTHS = 16


class RoundMemory:
    """What a round holds depends on its own lines alone, as the values around it do not change."""

    def __init__(self, lines: Sequence[str], totals: Counter[int]) -> None:
        self._lines, self._totals = lines, totals
        self._lengths: dict[str, set[int]] = {}
        """In lines, by a round's first."""
        self._rounds: dict[tuple[str, ...], tuple[Scope, dict[int, int]]] = {}

    def keep(self, start: int, end: int, values: Scope, totals_before: Mapping[int, int]) -> None:
        if start == end or len(self._rounds) >= _MOST_ROUNDS:
            return
        if len(lengths := self._lengths.setdefault(self._lines[start], set())) < _MOST_LENGTHS:
            added = {key: total - totals_before.get(key, 0) for key, total in self._totals.items()}
            lengths.add(end - start)
            self._rounds[tuple(self._lines[start:end])] = values, added

    def recall(self, start: int) -> tuple[Scope, int] | None:
        """The values of the round at that line, and its end. It is counted in the totals."""
        if start >= len(self._lines):
            return None
        for length in self._lengths.get(self._lines[start], ()):
            lines = tuple(self._lines[start : start + length])
            if known := self._rounds.get(lines):
                for key, amount in known[1].items():
                    self._totals[key] += amount
                return known[0], start + len(lines)
        return None
