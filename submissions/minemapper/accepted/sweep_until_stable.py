# Right: sweeps the field until nothing changes, skipping the squares it has finished with.
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()
        finished = set()
        changed = True
        while changed:
            before = len(walked) + len(marked)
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
            changed = len(walked) + len(marked) > before
        return len(walked)
