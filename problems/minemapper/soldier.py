"""A soldier whose field can be changed under him, so that the generator can keep him moving."""

from functools import cache
from itertools import product


@cache
def neighbours_in(size):
    """Every square of a field, in reading order, with its neighbours."""
    return {
        (row, column): [
            (r, c)
            for r, c in [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
            if 0 <= r < size and 0 <= c < size
        ]
        for row, column in product(range(size), repeat=2)
    }


class Soldier:
    """He has always walked as far as the rules allow."""

    def __init__(self, size, mines, *, marks=True):
        self.size = size
        self.neighbours = neighbours_in(size)
        self.mines = set(mines) - {(0, 0)}
        self.walked = {(0, 0)}
        self._marks = marks
        self._marked = set()
        # The unmarked mines beside walked squares, oldest first. A dict keeps that order.
        self.obstacles = {}
        self._advance([(0, 0)])

    def lift(self, obstacle):
        """Take a mine away. No deduction so far has used an unmarked mine, so all still hold."""
        del self.obstacles[obstacle]
        self.mines.remove(obstacle)
        self._advance([near for near in self.neighbours[obstacle] if near in self.walked])

    def case(self):
        span = range(self.size)
        return {"layout": ["".join("-M"[(r, c) in self.mines] for c in span) for r in span]}

    def _advance(self, pending):
        neighbours, walked, marked = self.neighbours, self.walked, self._marked
        while pending:
            unknown = [n for n in neighbours[pending.pop()] if n not in walked and n not in marked]
            mines = [square for square in unknown if square in self.mines]
            if not mines:
                walked.update(unknown)
                pending += unknown
            elif self._marks and mines == unknown:
                marked.update(mines)
                for mine in mines:
                    self.obstacles.pop(mine, None)
            else:
                self.obstacles.update(dict.fromkeys(mines))
                continue
            pending += [near for at in unknown for near in neighbours[at] if near in walked]
