"""The seeded source of choices that a generator draws from.

This file also runs inside the sandbox, so it imports the standard library alone. Every helper
draws through `int` or `float`, so a search can steer `int` to get small cases that are still valid.
Changing what a helper draws would change users' test sets, so never do.
"""

import builtins
import math
import random
from collections.abc import Mapping, MutableSequence, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
Int = builtins.int
Float = builtins.float


class Rng:
    def __init__(self, seed: Int) -> None:
        # Unlike randrange and shuffle, getrandbits is the same in every version of Python.
        self._bits = random.Random(seed).getrandbits

    def int(self, low: Int, high: Int) -> Int:
        """A whole number from `low` to `high`, both included."""
        if low > high:
            raise ValueError(f"no whole number lies from {low} to {high}")
        span = high - low
        width = span.bit_length()
        while (offset := self._bits(width)) > span:
            pass
        return low + offset

    def float(self, low: Float = 0.0, high: Float = 1.0) -> Float:
        return low + (high - low) * (self._bits(53) / (1 << 53))

    def chance(self, probability: Float = 0.5) -> bool:
        return self.float() >= 1 - probability

    def choice(self, options: Sequence[T] | Mapping[T, Float]) -> T:
        """One of a sequence, or one key of a mapping from options to their weights."""
        if not options:
            raise ValueError("there is nothing to choose from")
        if not isinstance(options, Mapping):
            return options[self.int(0, len(options) - 1)]
        # Not sum(), whose rounding changed in Python 3.12.
        point = self.float() * math.fsum(options.values())
        for option, weight in options.items():
            point -= weight
            if point < 0:
                return option
        return max(options, key=options.__getitem__)

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for index in range(len(items) - 1):
            other = self.int(index, len(items) - 1)
            items[index], items[other] = items[other], items[index]

    def sample(self, options: Sequence[T], count: Int) -> list[T]:
        """`count` items from different places of `options`, in random order."""
        return [options[i] for i in self.ints(count, 0, len(options) - 1, distinct=True)]

    def ints(self, count: Int, low: Int, high: Int, *, distinct: bool = False) -> list[Int]:
        if not distinct:
            return [self.int(low, high) for _ in range(count)]
        if count > high - low + 1:
            raise ValueError(f"there are not {count} different numbers from {low} to {high}")
        # A shuffle of the whole range that stores only the places it has touched.
        moved: dict[Int, Int] = {}
        numbers = []
        for place in range(low, low + count):
            other = self.int(place, high)
            numbers.append(moved.get(other, other))
            moved[other] = moved.get(place, place)
        return numbers

    def string(
        self, length: Int, chars: str | Mapping[str, Float] = "abcdefghijklmnopqrstuvwxyz"
    ) -> str:
        return "".join(self.choice(chars) for _ in range(length))

    def grid(
        self, rows: Int, columns: Int, cells: Sequence[T] | Mapping[T, Float]
    ) -> list[list[T]]:
        return [[self.choice(cells) for _ in range(columns)] for _ in range(rows)]

    def permutation(self, size: Int, *, start: Int = 0) -> list[Int]:
        return self.ints(size, start, start + size - 1, distinct=True)

    def tree(self, size: Int, *, start: Int = 0, reach: Int | None = None) -> list[list[Int]]:
        """The edges of a tree. Each node joins one of the last `reach`: 1 gives a path."""
        label = self.permutation(size, start=start)
        edges = [
            [label[self.int(max(0, node - (reach or size)), node - 1)], label[node]]
            for node in range(1, size)
        ]
        self.shuffle(edges)
        return edges

    def graph(
        self, size: Int, edges: Int, *, start: Int = 0, connected: bool = False
    ) -> list[list[Int]]:
        """The edges of an undirected graph with no loops and no edge twice."""
        fewest, most = (size - 1 if connected else 0), size * (size - 1) // 2
        if not fewest <= edges <= most:
            raise ValueError(f"such a graph of {size} nodes has {fewest} to {most} edges")
        chosen = self.tree(size, start=start) if connected else []
        taken = {frozenset(edge) for edge in chosen}
        for number in self.ints(edges, 0, most - 1, distinct=True):
            # Pair number k joins a node to the one that is 1 + k // size places on, in a ring.
            step, node = divmod(number, size)
            edge = [start + node, start + (node + step + 1) % size]
            if len(chosen) < edges and frozenset(edge) not in taken:
                chosen.append(edge)
        self.shuffle(chosen)
        return chosen
