class Solution:
    def updateBoard(self, board, click):
        # TODO: open the empty squares too
        row, col = click
        if board[row][col] == "M":
            board[row][col] = "X"
        return board
