"""What a source uses, and which of its functions call themselves."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

Place = tuple[str, int]
# Whoever forbids `max` does not mean these.
_CONSTANTS = ("numeric_limits.max", "numeric_limits.min", "float_info.max", "float_info.min")


class _Call(NamedTuple):
    caller: Hashable
    callee: Hashable
    place: Place
    is_certain: bool


class Uses:
    """A use is a construct, an operator, an import or a name. A name's parts are joined by dots,
    and `?` stands for a value of which nothing is known. One that is the source's own is never
    certain: it can meet a requirement, but cannot break a ban."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str, bool], Place] = {}
        self._calls: list[_Call] = []

    def add(self, sort: str, name: str, place: Place, is_certain: bool = True) -> None:
        is_certain = is_certain and not name.endswith(_CONSTANTS)
        key = sort, name[-200:], is_certain
        self._first[key] = min(place, self._first.get(key, place))

    def constructs(self, words: str, place: Place) -> None:
        for word in words.split():
            self.add("construct", word, place)

    def call(self, caller: Hashable, callee: Hashable, place: Place, is_certain: bool) -> None:
        self._calls.append(_Call(caller, callee, place, is_certain))

    def listed(self) -> list[tuple[str, str, str, int, bool]]:
        for is_certain in (True, False):
            for call in _in_cycles([c for c in self._calls if c.is_certain or not is_certain]):
                self.add("construct", "recursion", call.place, is_certain)
        return [(sort, name, *place, sure) for (sort, name, sure), place in self._first.items()]


def _in_cycles(calls: list[_Call]) -> Iterator[_Call]:
    """Those within a strongly connected component, which Kosaraju's algorithm finds."""
    callees, callers = defaultdict(set), defaultdict(set)
    for call in calls:
        callees[call.caller].add(call.callee)
        callers[call.callee].add(call.caller)
    seen: set[Hashable] = set()
    finished: list[Hashable] = []
    component: dict[Hashable, Hashable] = {}

    def visit(function: Hashable) -> None:
        if function not in seen:
            seen.add(function)
            for callee in callees[function]:
                visit(callee)
            finished.append(function)

    def assign(function: Hashable, root: Hashable) -> None:
        if function not in component:
            component[function] = root
            for caller in callers[function]:
                assign(caller, root)

    for call in calls:
        visit(call.caller)
    for function in reversed(finished):
        assign(function, function)
    return (call for call in calls if component[call.caller] == component[call.callee])
