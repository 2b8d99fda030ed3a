# Makes its table of readings for a field of 8,000 by 8,000: about 490 MiB.
from collections import deque

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
MAX_SIZE = 8000


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()
        readings = [0] * (MAX_SIZE * MAX_SIZE)
        for r in range(n):
            for c in range(n):
                readings[r * MAX_SIZE + c] = sum(
                    layout[nr][nc] == "M" for nr, nc in neighbours(r, c)
                )
        queue = deque([(0, 0)])
        while queue:
            r, c = queue.popleft()
            around = neighbours(r, c)
            reading = readings[r * MAX_SIZE + c]
            unwalked = [square for square in around if square not in walked]
            unknown = [square for square in unwalked if square not in marked]
            if reading == len(unwalked):
                for square in unknown:
                    marked.add(square)
                    queue.extend(old for old in neighbours(*square) if old in walked)
            elif reading == sum(square in marked for square in around):
                for square in unknown:
                    walked.add(square)
                    queue.append(square)
                    queue.extend(old for old in neighbours(*square) if old in walked)
        return len(walked)
