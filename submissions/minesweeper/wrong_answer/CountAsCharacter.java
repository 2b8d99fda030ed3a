// Stores the count itself, and not its digit.
class Solution {
    private char[][] board;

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
        if (at(row, col) != 'E') return;
        int mines = 0;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                if (at(r, c) == 'M') mines++;
        board[row][col] = mines > 0 ? (char) mines : 'B';
        if (mines > 0) return;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                reveal(r, c);
    }
}
