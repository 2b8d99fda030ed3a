class Solution:
    def updateBoard(self, board, click):
        def look(r, c):
            try:
                return board[r][c]
            except IndexError:
                return None

        def uncover(r, c):
            if r < 0 or c < 0 or look(r, c) != "E":
                return
            ring = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
            mines = [look(*square) for square in ring].count("M")
            board[r][c] = str(mines) if mines else "B"
            if not mines:
                for square in ring:
                    uncover(*square)

        if look(*click) == "M":
            board[click[0]][click[1]] = "X"
        uncover(*click)
        return board
