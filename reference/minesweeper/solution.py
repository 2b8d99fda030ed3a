"""Breadth-first search. A square is revealed as it joins the queue, so it joins only once."""

from collections import deque


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        rows, columns = len(board), len(board[0])
        blanks: deque[list[tuple[int, int]]] = deque()

        def reveal(row: int, column: int) -> None:
            around = [
                (r, c)
                for r in (row - 1, row, row + 1)
                for c in (column - 1, column, column + 1)
                if 0 <= r < rows and 0 <= c < columns
            ]
            mines = sum(board[r][c] == "M" for r, c in around)
            if mines:
                board[row][column] = str(mines)
            else:
                board[row][column] = "B"
                blanks.append(around)

        row, column = click
        if board[row][column] == "M":
            board[row][column] = "X"
        elif board[row][column] == "E":
            reveal(row, column)
        while blanks:
            for r, c in blanks.popleft():
                if board[r][c] == "E":
                    reveal(r, c)
        return board
