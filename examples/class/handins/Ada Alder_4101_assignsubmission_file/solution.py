from collections import deque


class Solution:
    def updateBoard(self, board, click):
        start = tuple(click)
        if board[start[0]][start[1]] == "M":
            board[start[0]][start[1]] = "X"
            return board
        todo = deque([start])
        while todo:
            y, x = todo.popleft()
            if board[y][x] != "E":
                continue
            near = [
                (j, i)
                for j in range(max(y - 1, 0), min(y + 2, len(board)))
                for i in range(max(x - 1, 0), min(x + 2, len(board[0])))
            ]
            total = len([1 for j, i in near if board[j][i] == "M"])
            board[y][x] = "B12345678"[total]
            if total == 0:
                todo.extend(near)
        return board
