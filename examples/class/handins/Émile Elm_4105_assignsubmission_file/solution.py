class Solution:
    def updateBoard(self, board, click):
        self.board = board
        self.height = len(board)
        self.width = len(board[0])
        if board[click[0]][click[1]] == "M":
            board[click[0]][click[1]] = "X"
        else:
            self.flood(click[0], click[1])
        return self.board

    def has(self, y, x, letter):
        return y in range(self.height) and x in range(self.width) and self.board[y][x] == letter

    def flood(self, y, x):
        if self.has(y, x, "E"):
            count = 0
            for dy in [-1, 0, 1]:
                for dx in [-1, 0, 1]:
                    count += self.has(y + dy, x + dx, "M")
            if count != 0:
                self.board[y][x] = f"{count}"
            else:
                self.board[y][x] = "B"
                self.flood(y - 1, x)
                self.flood(y + 1, x)
                self.flood(y, x - 1)
                self.flood(y, x + 1)
