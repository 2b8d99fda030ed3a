class Solution:
    def updateBoard(self, board, click):
        mines = {(r, c) for r, line in enumerate(board) for c, ch in enumerate(line) if ch == "M"}
        hidden = {(r, c) for r, line in enumerate(board) for c, ch in enumerate(line) if ch == "E"}

        def visit(r, c):
            hidden.discard((r, c))
            box = {(a, b) for a in (r - 1, r, r + 1) for b in (c - 1, c, c + 1)}
            if box & mines:
                board[r][c] = str(len(box & mines))
                return
            board[r][c] = "B"
            while box & hidden:
                visit(*min(box & hidden))

        r, c = click
        if (r, c) in mines:
            board[r][c] = "X"
        else:
            visit(r, c)
        return board
