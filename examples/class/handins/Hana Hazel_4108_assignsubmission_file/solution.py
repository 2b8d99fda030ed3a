from grid import around


class Solution:
    def updateBoard(self, board, click):
        top, left = click
        shown = board[top][left]
        board[top][left] = {"M": "X"}.get(shown, shown)
        wave = [(top, left)] if shown == "E" else []
        while wave:
            following = set()
            for row, column in wave:
                values = [value for _, value in around(board, row, column)]
                if "M" in values:
                    board[row][column] = str(values.count("M"))
                else:
                    board[row][column] = "B"
                    following.update(place for place, _ in around(board, row, column))
            wave = [(row, column) for row, column in following if board[row][column] == "E"]
        return board
