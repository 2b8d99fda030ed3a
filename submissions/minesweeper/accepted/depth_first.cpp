// Depth first, as pasted from LeetCode: no includes.
class Solution {
    vector<vector<char>> board;

    char at(int r, int c) {
        return r < 0 || c < 0 || r >= (int)board.size() || c >= (int)board[0].size() ? ' ' : board[r][c];
    }

    void reveal(int row, int col) {
        if (at(row, col) != 'E') return;
        int mines = 0;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                if (at(r, c) == 'M') mines++;
        board[row][col] = mines > 0 ? '0' + mines : 'B';
        if (mines > 0) return;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c <= col + 1; c++)
                reveal(r, c);
    }

public:
    vector<vector<char>> updateBoard(vector<vector<char>>& given, vector<int>& click) {
        board = given;
        if (at(click[0], click[1]) == 'M') board[click[0]][click[1]] = 'X';
        reveal(click[0], click[1]);
        return board;
    }
};
