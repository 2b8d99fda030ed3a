"""Cases for minesweeper. Each function gives a valid case whatever `rng` draws."""

from itertools import pairwise, product

from game import Game

# Above about one mine in five, a click seldom spreads.
DENSITIES = (0.08, 0.02, 0.05, 0.11, 0.15, 0.2)


def random_board(rng, min_side=1, max_side=50, rows=None, columns=None, click="any"):
    """A new game. `click` is the kind of square to aim for: blank, number, mine or any."""
    rows = rows or rng.int(min_side, max_side)
    columns = columns or rng.int(min_side, max_side)
    game = Game(rows, columns, _scatter(rng, rows, columns))
    return game.case(_hidden_square(rng, game, click))


def open_board(rng, side=50, max_mines=4):
    """Nearly empty: recursion runs deep, and a queue that marks squares late blows up."""
    mines = [_square(rng, side, side) for _ in range(rng.int(1, max_mines))]
    game = Game(side, side, mines)
    return game.case(_hidden_square(rng, game, "blank"))


def empty_boards(rng):
    for rows, columns, click in [(50, 50, (0, 0)), (50, 50, (49, 49)), (50, 50, (24, 25))]:
        yield Game(rows, columns, []).case(click)
    yield Game(1, 50, []).case((0, 49))
    yield Game(50, 1, []).case((49, 0))


def full_board(rng):
    """All mines but for one square, which counts eight."""
    click = rng.int(1, 48), rng.int(1, 48)
    return Game(50, 50, set(product(range(50), repeat=2)) - {click}).case(click)


def every_digit(rng):
    """A click on the middle of a 3×3 board, with one to eight mines around it."""
    ring = [square for square in product(range(3), repeat=2) if square != (1, 1)]
    for count in range(1, 9):
        yield Game(3, 3, rng.sample(ring, count)).case((1, 1))


def edge_mines(rng, min_side=4, max_side=8):
    """A mine on each edge and corner in turn. An index that wraps sees it from the far side."""
    for down, across in product(range(3), repeat=2):
        if (down, across) != (1, 1):
            rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
            row = (0, rng.int(1, rows - 2), rows - 1)[down]
            column = (0, rng.int(1, columns - 2), columns - 1)[across]
            game = Game(rows, columns, [(row, column)])
            yield game.case(_hidden_square(rng, game, "blank"))


def diagonal_gaps(rng, min_side=6, max_side=50):
    """Two regions that meet only corner to corner, crossed in each of the four directions."""
    for flip_rows, flip_columns in product((False, True), repeat=2):
        rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
        row, column = rng.int(rows // 3, rows // 2), rng.int(columns // 3, columns // 2)
        wall = [(r, row + column + 1 - r) for r in range(rows) if r not in (row, row + 1)]
        game = Game(rows, columns, [(r, c) for r, c in wall if 0 <= c < columns])
        yield game.case((0, 0), flip_rows=flip_rows, flip_columns=flip_columns)


def snake(rng, min_side=47, max_side=50):
    """One corridor that runs to and fro over the whole board."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    corners = []
    for lane, row in enumerate(range(0, rows, 4)):
        ends = [(row, 0), (row, columns - 1)]
        corners += ends[::-1] if lane % 2 else ends
    return _corridors(rng, rows, columns, pairwise(corners))


def maze(rng, min_side=47, max_side=50):
    """Winding corridors with dead ends, dug by a random depth-first walk."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    undug = set(product(range(0, rows, 4), range(0, columns, 4))) - {(0, 0)}
    trail, passages = [(0, 0)], []
    while trail:
        r, c = trail[-1]
        onward = [at for at in [(r, c + 4), (r + 4, c), (r, c - 4), (r - 4, c)] if at in undug]
        if not onward:
            trail.pop()
            continue
        trail.append(rng.choice(onward))
        undug.remove(trail[-1])
        passages.append(trail[-2:])
    return _corridors(rng, rows, columns, passages)


def game_in_progress(rng, min_side=1, max_side=50, click="any"):
    """A click on a hidden square, after at least one earlier click."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    columns = max(columns, 2) if rows == 1 else columns
    game, number = _game_with_a_number(rng, rows, columns)
    game.play([number])
    target = _hidden_square(rng, game, click)
    game.play(_moves(rng, game), spare=target)
    return game.case(target)


def numbers_first(rng, min_side=3, max_side=50):
    """Many numbers are already showing, so the spread has to stop at them and pass between them."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    game, number = _game_with_a_number(rng, rows, columns)
    game.play([number, *(at for at in game.showing("E") if game.counts[at] and rng.chance(0.7))])
    return game.case(_hidden_square(rng, game, "blank"))


def revealed_click(rng, min_side=1, max_side=50, shows="B12345678X", lost=False):
    """A click on a square that shows one of `shows`, if any does. A `lost` game has an X."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    columns = max(columns, 2) if rows == 1 else columns
    game, number = _game_with_a_number(rng, rows, columns)
    game.play([number, _hidden_square(rng, game, "blank"), *_moves(rng, game)])
    if lost:
        game.cells[rng.choice(game.showing("M"))] = "X"
    return game.case(rng.choice(game.showing(shows) or [number]))


def click_beside_x(rng, min_side=2, max_side=50):
    """A click on a number that counts an X: counting its neighbours again may change it."""
    rows, columns = rng.int(min_side, max_side), rng.int(min_side, max_side)
    game, number = _game_with_a_number(rng, rows, columns)
    game.play([number, *_moves(rng, game)])
    game.cells[rng.choice([at for at in game.block(number) if game.cells[at] == "M"])] = "X"
    return game.case(number)


def _square(rng, rows, columns):
    return rng.int(0, rows - 1), rng.int(0, columns - 1)


def _scatter(rng, rows, columns):
    # The extra share keeps tiny boards from being nearly always empty.
    density = rng.choice(DENSITIES) + 0.5 / (rows * columns)
    return [square for square in product(range(rows), range(columns)) if rng.chance(density)]


def _game_with_a_number(rng, rows, columns):
    """A new game of two squares or more, and an empty square in it that touches a mine."""
    number = row, column = _square(rng, rows, columns)
    ring = product(range(row - 1, row + 2), range(column - 1, column + 2))
    mine = rng.choice(
        [(r, c) for r, c in ring if 0 <= r < rows and 0 <= c < columns and (r, c) != number]
    )
    return Game(rows, columns, {mine, *_scatter(rng, rows, columns)} - {number}), number


def _hidden_square(rng, game, kind):
    if kind == "any":
        kind = rng.choice({"blank": 6, "number": 2, "mine": 1})
    if kind == "blank":
        options = game.hidden_blanks()
    elif kind == "number":
        options = [square for square in game.showing("E") if game.counts[square]]
    else:
        options = game.showing("M")
    return rng.choice(options or game.showing("EM"))


def _moves(rng, game):
    return [rng.choice(game.squares) for _ in range(rng.int(0, 2 + len(game.squares) // 8))]


def _corridors(rng, rows, columns, passages):
    """Mines everywhere but within one square of the straight passages, which start at [0, 0]."""
    mines = set(product(range(rows), range(columns))) - {(0, 0)}
    for ends in passages:
        (top, left), (bottom, right) = sorted(ends)
        mines.difference_update(product(range(top - 1, bottom + 2), range(left - 1, right + 2)))
    return Game(rows, columns, mines).case(
        (0, 0), flip_rows=rng.chance(), flip_columns=rng.chance(), transpose=rng.chance()
    )
