# Builds its table of digits with range(1, 8), which leaves out 8.
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
DIGITS = {n: str(n) for n in range(1, 8)}


class Solution:
    def updateBoard(self, board, click):
        rows, cols = len(board), len(board[0])

        def inside(r, c):
            return 0 <= r < rows and 0 <= c < cols

        def count(r, c):
            mines = 0
            for dr, dc in DIRECTIONS:
                if inside(r + dr, c + dc) and board[r + dr][c + dc] == "M":
                    mines += 1
            return mines

        def reveal(r, c):
            if not inside(r, c) or board[r][c] != "E":
                return
            mines = count(r, c)
            if mines in DIGITS:
                board[r][c] = DIGITS[mines]
                return
            board[r][c] = "B"
            for dr, dc in DIRECTIONS:
                reveal(r + dr, c + dc)

        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        else:
            reveal(row, col)
        return board
