"""A game that the generator can play, so that every board it gives is one that play can reach."""


class Game:
    def __init__(self, rows, columns, mines):
        self.rows, self.columns = rows, columns
        self.squares = [(r, c) for r in range(rows) for c in range(columns)]
        self.cells = dict.fromkeys(self.squares, "E")
        self.counts = dict.fromkeys(self.squares, 0)
        for mine in set(mines):
            self.cells[mine] = "M"
            for near in self.block(mine):
                self.counts[near] += 1

    def block(self, square):
        """The square and its neighbours."""
        row, column = square
        across = range(max(column - 1, 0), min(column + 2, self.columns))
        return [(r, c) for r in range(max(row - 1, 0), min(row + 2, self.rows)) for c in across]

    def showing(self, symbols):
        return [square for square in self.squares if self.cells[square] in symbols]

    def hidden_blanks(self):
        return [square for square in self.showing("E") if not self.counts[square]]

    def opening(self, square):
        """The squares that a click on this hidden empty square would reveal."""
        found, stack = {square}, [square]
        while stack:
            at = stack.pop()
            if not self.counts[at]:
                fresh = [near for near in self.block(at) if near not in found]
                found.update(fresh)
                stack.extend(fresh)
        return found

    def play(self, moves, *, spare=None):
        """Click each of `moves`, except on mines and where that would reveal `spare`."""
        barred = set()
        for move in moves:
            if self.cells[move] != "E" or move in barred:
                continue
            opened = self.opening(move)
            if spare in opened:
                barred.update(square for square in opened if not self.counts[square])
                continue
            for square in opened:
                self.cells[square] = "B12345678"[self.counts[square]]

    def case(self, click, *, flip_rows=False, flip_columns=False, transpose=False):
        board = [[self.cells[r, c] for c in range(self.columns)] for r in range(self.rows)]
        row, column = click
        if flip_rows:
            board, row = board[::-1], self.rows - 1 - row
        if flip_columns:
            board, column = [line[::-1] for line in board], self.columns - 1 - column
        if transpose:
            board, row, column = zip(*board, strict=True), column, row
        return {"board": ["".join(line) for line in board], "click": [row, column]}
