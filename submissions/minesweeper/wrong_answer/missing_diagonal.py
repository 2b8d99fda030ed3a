# A slip of a sign: spreads down and left twice, and never up and left.
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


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
            if mines:
                board[r][c] = str(mines)
                return
            board[r][c] = "B"
            reveal(r + 1, c - 1)
            reveal(r - 1, c)
            reveal(r - 1, c + 1)
            reveal(r, c - 1)
            reveal(r, c + 1)
            reveal(r + 1, c - 1)
            reveal(r + 1, c)
            reveal(r + 1, c + 1)

        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        else:
            reveal(row, col)
        return board
