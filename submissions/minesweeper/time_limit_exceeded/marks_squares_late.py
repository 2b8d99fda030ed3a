# Marks a square only as it leaves the queue, so it joins once for every path to it.
from collections import deque

DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
MAX_STEPS = 3_000_000  # so that it ends even with no judge to stop it


class Solution:
    def updateBoard(self, board, click):
        rows, cols = len(board), len(board[0])
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        if board[row][col] != "E":
            return board
        queue = deque([(row, col)])
        steps = 0
        while queue and steps < MAX_STEPS:
            steps += 1
            r, c = queue.popleft()
            around = []
            for dr, dc in DIRECTIONS:
                if 0 <= r + dr < rows and 0 <= c + dc < cols:
                    around.append((r + dr, c + dc))
            mines = sum(board[nr][nc] == "M" for nr, nc in around)
            if mines:
                board[r][c] = str(mines)
                continue
            board[r][c] = "B"
            for nr, nc in around:
                if board[nr][nc] == "E":
                    queue.append((nr, nc))
        return board
