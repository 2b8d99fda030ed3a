# Counts every clear square joined to the start, whether or not he can know it is clear.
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
            for r, c in around:
                if layout[r][c] == "-" and (r, c) not in walked:
                    walked.add((r, c))
                    stack.append((r, c))
        return len(walked)
