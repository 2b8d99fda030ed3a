class Solution:
    def updateBoard(self, board, click):
        field = {complex(r, c): v for r, row in enumerate(board) for c, v in enumerate(row)}
        sides = [1, -1, 1j, -1j]
        corners = [side * (1 + 1j) for side in sides]
        here = complex(*click)
        field[here] = field[here].replace("M", "X")
        edge = {here}
        while edge:
            here = edge.pop()
            if field.get(here) == "E":
                n = sum(field.get(here + step) == "M" for step in sides + corners)
                field[here] = str(n or "B")
                if n == 0:
                    edge |= {here + step for step in sides}
        return [[field[complex(r, c)] for c in range(len(row))] for r, row in enumerate(board)]
