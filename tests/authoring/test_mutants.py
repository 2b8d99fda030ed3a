"""Mutants are valid Python, each one change away, and cover every kind of slip."""

import ast

from judge.authoring.mutants import mutants_of
from judge.model.source import Source

TEXT = '''\
def f(grid: list[int], é=0):
    """Never 1 < 2."""
    total = 0  # A comment stays.
    for r in range(len(grid)):
        for dr, dc in ((0, 1), (1, 0)):
            if 0 <= r + dr < 9 and not é:
                total += max(dr, dc) * 2
    return total


if __name__ == "__main__":
    print(f([3]))
'''


def test_every_kind_is_made_and_nothing_else_is_touched():
    mutants = mutants_of(Source("f.py", TEXT, "python"))
    assert {mutant.kind for mutant in mutants} == {
        *("comparison", "bound", "constant", "operator", "loop ends early"),
        *("dropped statement", "dropped condition", "dropped direction"),
    }
    trees = {ast.dump(ast.parse(text)) for text in (TEXT, *(m.source.content for m in mutants))}
    assert len(trees) == len(mutants) + 1
    for mutant in mutants:
        assert sum(line[0] == "+" for line in mutant.diff.split("\n")[2:]) == 1
        assert all(kept in mutant.source.content for kept in ("Never 1 < 2", "A comment", "f([3])"))


def test_brackets_are_added_only_where_they_are_needed():
    texts = {m.source.content for m in mutants_of(Source("f.py", "x = 2 * len(a)\n", "python"))}
    assert {"x = 2 * (len(a) - 1)\n", "x = 2 + len(a)\n"} <= texts
