// Forgets a square on the way back, and so walks every path through the blanks.
class Solution {
    private char[][] board;
    private boolean[][] blank = new boolean[52][52];
    private long stepsLeft = 2_000_000_000; // so that it ends even with no judge to stop it

    public char[][] updateBoard(char[][] board, int[] click) {
        this.board = board;
        if (at(click[0], click[1]) == 'M') board[click[0]][click[1]] = 'X';
        reveal(click[0], click[1]);
        return board;
    }

    private char at(int r, int c) {
        return r < 0 || c < 0 || r >= board.length || c >= board[0].length ? ' ' : board[r][c];
    }

    private void reveal(int row, int col) {
        if ((at(row, col) != 'E' && !blank[row + 1][col + 1]) || --stepsLeft < 0) return;
        int mines = 0;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                if (at(r, c) == 'M') mines++;
        board[row][col] = mines > 0 ? (char) ('0' + mines) : 'B';
        if (mines > 0) return;
        blank[row + 1][col + 1] = false;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                reveal(r, c);
        blank[row + 1][col + 1] = true;
    }
}
