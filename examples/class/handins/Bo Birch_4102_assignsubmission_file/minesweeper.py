class Solution:
    def touching(self, board, r, c):
        found = []
        for k in range(9):
            a = r + k // 3 - 1
            b = c + k % 3 - 1
            if k == 4 or a < 0 or b < 0:
                continue
            if a < len(board) and b < len(board[a]):
                found.append([a, b])
        return found

    def danger(self, board, spots):
        letters = ""
        for spot in spots:
            letters = letters + board[spot[0]][spot[1]]
        return letters.count("M")

    def updateBoard(self, board, click):
        pile = [click]
        if board[click[0]][click[1]] == "M":
            board[click[0]][click[1]] = "X"
        while len(pile) > 0:
            r, c = pile.pop()
            if board[r][c] == "E":
                spots = self.touching(board, r, c)
                level = self.danger(board, spots)
                if level >= 1:
                    board[r][c] = "%d" % level
                else:
                    board[r][c] = "B"
                    pile += spots
        return board
