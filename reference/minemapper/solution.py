"""A work list: when a square is walked or marked, the walked squares beside it are read again."""

from collections import deque


class MineMapper:
    def numClear(self, layout: list[str]) -> int:
        size = len(layout)

        def neighbours(row: int, column: int) -> list[tuple[int, int]]:
            sides = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
            return [(r, c) for r, c in sides if 0 <= r < size and 0 <= c < size]

        walked = {(0, 0)}
        marked: set[tuple[int, int]] = set()
        pending = deque(walked)
        while pending:
            around = neighbours(*pending.popleft())
            reading = sum(layout[r][c] == "M" for r, c in around)
            unwalked = [square for square in around if square not in walked]
            unknown = [square for square in unwalked if square not in marked]
            if reading == len(unwalked):
                marked.update(unknown)
            elif reading == len(unwalked) - len(unknown):
                walked.update(unknown)
                pending.extend(unknown)
            else:
                continue
            for square in unknown:
                pending.extend(near for near in neighbours(*square) if near in walked)
        return len(walked)
