"""What the constraints cannot say: play can reach the board, and the click suits its group."""


def validate(board, click, group):
    cells = "".join(map("".join, board))
    clicked = board[click[0]][click[1]]
    if group == "revealed-clicks":
        assert clicked not in "EM", "in revealed-clicks, the click must be on a revealed square"
        assert cells.count("X") <= 1, "the first X ends the game, so there cannot be two"
    else:
        assert clicked in "EM", "only revealed-clicks may click on a revealed square"
        assert "X" not in cells, "only revealed-clicks may have an X on the board"
    if group == "games-in-progress":
        assert cells.strip("EM"), "a game in progress must have a revealed square"

    lines = ["".join(row) for row in board]
    for r, line in enumerate(lines):
        band = lines[max(r - 1, 0) : r + 2]
        for c, cell in enumerate(line):
            if cell in "EMX":
                continue
            block = "".join([near[max(c - 1, 0) : c + 2] for near in band])
            true = "B12345678"[block.count("M") + block.count("X")]
            assert cell == true, f"[{r}, {c}] shows {cell}, but its neighbours make it {true}"
            assert cell != "B" or "E" not in block, f"the B at [{r}, {c}] touches an E"
