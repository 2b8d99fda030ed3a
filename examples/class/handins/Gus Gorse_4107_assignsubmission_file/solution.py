class Solution:
    def updateBoard(self, board, click):
        m, n = len(board), len(board[0])
        i, j = click
        if board[i][j] == "M":
            board[i][j] = "X"
        elif board[i][j] == "E":
            window = [row[max(0, j - 1) : j + 2] for row in board[max(0, i - 1) : i + 2]]
            bombs = sum(row.count("M") for row in window)
            if bombs > 0:
                board[i][j] = chr(ord("0") + bombs)
                return board
            board[i][j] = "B"
            for p, q in ((i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)):
                if -1 < p < m and -1 < q < n:
                    self.updateBoard(board, [p, q])
        return board
