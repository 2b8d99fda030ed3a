# Calls the method num_clear, not numClear.
from collections import deque

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def num_clear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()
        queue = deque([(0, 0)])
        while queue:
            around = neighbours(*queue.popleft())
            reading = sum(layout[r][c] == "M" for r, c in around)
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
