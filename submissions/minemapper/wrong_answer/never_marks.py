# Walks on only from a reading of 0, as Minesweeper does.
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        stack = [(0, 0)]
        while stack:
            around = neighbours(*stack.pop())
            if any(layout[r][c] == "M" for r, c in around):
                continue
            for r, c in around:
                if (r, c) not in walked:
                    walked.add((r, c))
                    stack.append((r, c))
        return len(walked)
