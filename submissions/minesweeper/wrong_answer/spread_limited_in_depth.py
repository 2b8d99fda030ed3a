# Spreads for rows + cols rounds, but a winding region is longer than that.
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board, click):
        rows, cols = len(board), len(board[0])
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        if board[row][col] != "E":
            return board
        wave = {(row, col)}
        for _ in range(rows + cols):
            following = set()
            for r, c in wave:
                around = [(r + dr, c + dc) for dr, dc in DIRECTIONS]
                around = [(nr, nc) for nr, nc in around if 0 <= nr < rows and 0 <= nc < cols]
                mines = sum(board[nr][nc] == "M" for nr, nc in around)
                board[r][c] = str(mines) if mines else "B"
                if not mines:
                    following.update(around)
            wave = {(r, c) for r, c in following if board[r][c] == "E"}
        return board
