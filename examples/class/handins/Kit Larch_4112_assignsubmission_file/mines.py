class Solution:
    def updateBoard(self, board, click):
        R, C = len(board), len(board[0])
        first = click[0] * C + click[1]
        flat = sum(board, [])
        if flat[first] == "M":
            flat[first] = "X"
        else:
            order, queued = [first], {first}
            for at in order:
                r, c = divmod(at, C)
                rows = [i for i in (r - 1, r, r + 1) if 0 <= i < R]
                cols = [j for j in (c - 1, c, c + 1) if 0 <= j < C]
                adjacent = [i * C + j for i in rows for j in cols]
                hits = sum(1 for k in adjacent if flat[k] == "M")
                flat[at] = "B" if hits < 1 else str(hits)
                for k in adjacent:
                    if hits < 1 and flat[k] == "E" and k not in queued:
                        queued.add(k)
                        order.append(k)
        return [flat[i * C : (i + 1) * C] for i in range(R)]
