"""The generator's API gives what it says, and the same for ever."""

import hashlib

import pytest

from judge.values.rng import Rng


def test_a_seed_gives_the_same_draws_in_every_release():
    rng = Rng(2026)
    drawn = [
        *(rng.int(-5, 10**20), rng.float(1, 2), rng.chance(), rng.choice({"a": 0.1, "b": 0.7})),
        *(rng.sample("abcdef", 3), rng.ints(4, 0, 9), rng.string(5), rng.grid(2, 2, "xy")),
        *(rng.permutation(5), rng.tree(5), rng.graph(5, 6, connected=True)),
    ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "bfc28daee8fa88eb"


@pytest.mark.parametrize("size", range(1, 9))
def test_graphs_are_simple_and_as_asked(size):
    for edges in range(size - 1, size * (size - 1) // 2 + 1):
        graph = Rng(edges).graph(size, edges, start=1, connected=True)
        assert len({frozenset(edge) for edge in graph if edge[0] != edge[1]}) == len(graph) == edges
        reached = {1}
        for _ in range(size):
            reached |= {node for edge in graph if reached & set(edge) for node in edge}
        assert reached == set(range(1, size + 1))


def test_ranges_include_both_ends_and_distinct_numbers_are():
    rng = Rng(1)
    assert set(rng.ints(200, -1, 2)) == {-1, 0, 1, 2}
    assert sorted(rng.ints(50, 1, 50, distinct=True)) == list(range(1, 51))
    with pytest.raises(ValueError, match="not 3 different"):
        rng.ints(3, 0, 1, distinct=True)
