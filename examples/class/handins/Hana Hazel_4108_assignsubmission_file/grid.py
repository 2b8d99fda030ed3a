from itertools import product


def around(board, row, column):
    """Each neighbour's place and value."""
    for place in product(range(row - 1, row + 2), range(column - 1, column + 2)):
        if min(place) >= 0 and place[0] < len(board) and place[1] < len(board[0]):
            yield place, board[place[0]][place[1]]
