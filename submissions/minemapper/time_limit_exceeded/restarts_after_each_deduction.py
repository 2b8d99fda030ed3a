# Learns one square at a time, and reads every walked square again to find the next.
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()
        while True:
            steps, marks = [], []
            for here in walked:
                around = neighbours(*here)
                reading = sum(layout[r][c] == "M" for r, c in around)
                unwalked = [square for square in around if square not in walked]
                unknown = [square for square in unwalked if square not in marked]
                if reading == len(unwalked):
                    marks += unknown
                if reading == sum(square in marked for square in around):
                    steps += unknown
            if steps:
                walked.add(steps[0])
            elif marks:
                marked.add(marks[0])
            else:
                return len(walked)
