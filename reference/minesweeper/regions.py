"""No search: union-find joins the blank squares into regions, and the clicked region opens."""

from collections import Counter
from itertools import product

Square = tuple[int, int]


def block(square: Square) -> list[Square]:
    return [(square[0] + down, square[1] + right) for down, right in product((-1, 0, 1), repeat=2)]


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        cells = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row)}
        counts = Counter(near for at, cell in cells.items() if cell == "M" for near in block(at))
        parent = {at: at for at, cell in cells.items() if cell == "E" and at not in counts}

        def root(at: Square) -> Square:
            while parent[at] != at:
                parent[at] = parent[parent[at]]
                at = parent[at]
            return at

        for at in parent:
            for earlier in block(at)[:4]:
                if earlier in parent:
                    parent[root(at)] = root(earlier)

        clicked = (click[0], click[1])
        opened = {clicked}
        if clicked in parent:
            region = root(clicked)
            opened = {near for at in parent if root(at) == region for near in block(at)}
        for at in opened:
            if cells.get(at) == "E":
                cells[at] = "B12345678"[counts[at]]
            elif cells.get(at) == "M":
                cells[at] = "X"
        return [[cells[r, c] for c in range(len(row))] for r, row in enumerate(board)]
