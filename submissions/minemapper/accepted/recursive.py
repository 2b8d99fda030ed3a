# Right: each step or mark calls itself on the squares around it.
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class MineMapper:
    def numClear(self, layout):
        n = len(layout)

        def neighbours(r, c):
            return [(r + dr, c + dc) for dr, dc in SIDES if 0 <= r + dr < n and 0 <= c + dc < n]

        walked = {(0, 0)}
        marked = set()

        def visit(square):
            around = neighbours(*square)
            unknown = [near for near in around if near not in walked and near not in marked]
            mines = sum(layout[r][c] == "M" for r, c in unknown)
            if mines == 0:
                walked.update(unknown)
            elif mines == len(unknown):
                marked.update(unknown)
            else:
                return
            for changed in unknown:
                for near in [changed, *neighbours(*changed)]:
                    if near in walked:
                        visit(near)

        visit((0, 0))
        return len(walked)
