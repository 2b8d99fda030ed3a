# Right: calls itself for each neighbour, and overwrites click to say which.
class Solution:
    def updateBoard(self, board, click):
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        elif board[row][col] == "E":
            rows = range(max(row - 1, 0), min(row + 2, len(board)))
            cols = range(max(col - 1, 0), min(col + 2, len(board[0])))
            mines = sum(board[r][cols.start : cols.stop].count("M") for r in rows)
            board[row][col] = "B12345678"[mines]
            if mines == 0:
                for r in rows:
                    for c in cols:
                        click[0], click[1] = r, c
                        self.updateBoard(board, click)
        return board
