MOVES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


class Solution:
    def updateBoard(self, board, click):
        x = click[0]
        y = click[1]
        if board[x][y] == "M":
            board[x][y] = "X"
        if board[x][y] != "E":
            return board
        valid = []
        number = 0
        for move in MOVES:
            u = x + move[0]
            v = y + move[1]
            if u >= 0 and u < len(board) and v >= 0 and v <= len(board[0]):
                valid.append([u, v])
                if board[u][v] == "M":
                    number = number + 1
        if number == 0:
            board[x][y] = "B"
            for square in valid:
                board = self.updateBoard(board, square)
        else:
            board[x][y] = str(number)
        return board
