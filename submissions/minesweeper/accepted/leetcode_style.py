# Right: uses List, deque and product with no import, as LeetCode allows.
class Solution:
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        m, n = len(board), len(board[0])
        if board[click[0]][click[1]] == "M":
            board[click[0]][click[1]] = "X"
        q = deque([click])
        while q:
            i, j = q.popleft()
            if board[i][j] != "E":
                continue
            xs, ys = range(max(i - 1, 0), min(i + 2, m)), range(max(j - 1, 0), min(j + 2, n))
            near = list(product(xs, ys))
            k = sum(board[x][y] == "M" for x, y in near)
            board[i][j] = str(k) if k else "B"
            if not k:
                q.extend(near)
        return board
