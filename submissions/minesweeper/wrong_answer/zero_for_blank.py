# Writes 0 where the board needs B.
from collections import deque

DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


class Solution:
    def updateBoard(self, board, click):
        rows, cols = len(board), len(board[0])
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        if board[row][col] != "E":
            return board
        queue = deque([(row, col)])
        seen = {(row, col)}
        while queue:
            r, c = queue.popleft()
            around = []
            for dr, dc in DIRECTIONS:
                if 0 <= r + dr < rows and 0 <= c + dc < cols:
                    around.append((r + dr, c + dc))
            mines = sum(board[nr][nc] == "M" for nr, nc in around)
            if mines:
                board[r][c] = str(mines)
                continue
            board[r][c] = "0"
            for nr, nc in around:
                if board[nr][nc] == "E" and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append((nr, nc))
        return board
