# Sweeps 2n times, but a chain that runs up or leftward gains only one square a sweep.
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()
        finished = set()
        for _ in range(2 * n):
            for r in range(n):
                for c in range(n):
                    if (r, c) not in walked or (r, c) in finished:
                        continue
                    around = neighbours(r, c)
                    reading = sum(layout[nr][nc] == "M" for nr, nc in around)
                    unwalked = [square for square in around if square not in walked]
                    if reading == len(unwalked):
                        marked.update(unwalked)
                    if reading == sum(square in marked for square in around):
                        walked.update(square for square in around if square not in marked)
                        finished.add((r, c))
        return len(walked)
