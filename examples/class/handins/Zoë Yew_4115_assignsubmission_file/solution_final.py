class Solution:
    def updateBoard(self, board, click):
        row, col = click
        board[row][col] = "X" if board[row][col] == "M" else "B"
        return board
