// For languages.py: minesweeper on standard input.
#include <bits/stdc++.h>
using namespace std;

// The solution goes here.

int main() {
    int rows;
    vector<int> click(2);
    cin >> rows >> click[0] >> click[1];
    vector<vector<char>> board;
    for (string row; rows-- && cin >> row;) board.emplace_back(row.begin(), row.end());
    for (auto& row : Solution().updateBoard(board, click))
        cout << string(row.begin(), row.end()) << '\n';
}
