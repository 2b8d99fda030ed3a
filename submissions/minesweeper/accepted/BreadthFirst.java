// As pasted from LeetCode: no imports, and a class that is not public.
class Solution {
    public char[][] updateBoard(char[][] board, int[] click) {
        if (board[click[0]][click[1]] == 'M') board[click[0]][click[1]] = 'X';
        boolean[][] queued = new boolean[board.length][board[0].length];
        Deque<int[]> queue = new LinkedList<>();
        if (board[click[0]][click[1]] == 'E') queue.add(click);
        while (!queue.isEmpty()) {
            int[] square = queue.poll();
            List<int[]> hidden = new ArrayList<>();
            int mines = 0;
            for (int r = square[0] - 1; r <= square[0] + 1; r++) {
                for (int c = square[1] - 1; c <= square[1] + 1; c++) {
                    if (r < 0 || c < 0 || r >= board.length || c >= board[0].length) continue;
                    if (board[r][c] == 'M') mines++;
                    if (board[r][c] == 'E' && !queued[r][c]) hidden.add(new int[] {r, c});
                }
            }
            board[square[0]][square[1]] = mines > 0 ? (char) ('0' + mines) : 'B';
            if (mines > 0) continue;
            for (int[] next : hidden) {
                queued[next[0]][next[1]] = true;
                queue.add(next);
            }
        }
        return board;
    }
}
