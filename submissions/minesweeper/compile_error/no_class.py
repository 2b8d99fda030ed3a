# Writes a plain function, with no class Solution around it.
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def updateBoard(board, click):
    rows, cols = len(board), len(board[0])

    def inside(r, c):
        return 0 <= r < rows and 0 <= c < cols

    def count(r, c):
        mines = 0
        for dr, dc in DIRECTIONS:
            if inside(r + dr, c + dc) and board[r + dr][c + dc] == "M":
                mines += 1
        return mines

    def reveal(r, c):
        if not inside(r, c) or board[r][c] != "E":
            return
        mines = count(r, c)
        if mines:
            board[r][c] = str(mines)
            return
        board[r][c] = "B"
        for dr, dc in DIRECTIONS:
            reveal(r + dr, c + dc)

    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
    else:
        reveal(row, col)
    return board
