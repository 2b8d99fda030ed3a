#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9, DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
int n, m;
vector<string> g;

vector<vector<int>> spread(char from) {
    vector<vector<int>> d(n, vector<int>(m, INF));
    queue<pair<int, int>> q;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (g[r][c] == from) d[r][c] = 0, q.push({r, c});
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int y = r + DR[k], x = c + DC[k];
            if (y < 0 || y >= n || x < 0 || x >= m || g[y][x] == '#') continue;
            if (d[y][x] > d[r][c] + 1) d[y][x] = d[r][c] + 1, q.push({y, x});
        }
    }
    return d;
}

int main() {
    cin >> n >> m;
    g.resize(n);
    for (auto &row : g) cin >> row;
    auto fire = spread('F'), me = spread('S');
    int best = INF;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (r == 0 || c == 0 || r == n - 1 || c == m - 1)
                if (me[r][c] < fire[r][c]) best = min(best, me[r][c] + 1);
    cout << (best == INF ? -1 : best) << "\n";
}
