#include <bits/stdc++.h>
using namespace std;

const int N = 100005, LOG = 17;
vector<pair<int, int>> adj[N];
int up[LOG][N], dearest[LOG][N], depth[N];
long long dist[N];

void walk(int u, int from) {
    for (auto [v, w] : adj[u]) {
        if (v == from) continue;
        depth[v] = depth[u] + 1;
        dist[v] = dist[u] + w;
        up[0][v] = u;
        dearest[0][v] = w;
        walk(v, u);
    }
}

long long trip(int u, int v) {
    long long both = dist[u] + dist[v];
    int best = 0;
    while (u != v) {
        if (depth[u] < depth[v]) swap(u, v);
        best = max(best, dearest[0][u]);
        u = up[0][u];
    }
    return both - 2 * dist[u] - best;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i < n; i++) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    walk(1, 0);
    for (int j = 1; j < LOG; j++) {
        for (int v = 1; v <= n; v++) {
            int mid = up[j - 1][v];
            up[j][v] = up[j - 1][mid];
            dearest[j][v] = max(dearest[j - 1][v], dearest[j - 1][mid]);
        }
    }
    while (q--) {
        int u, v;
        scanf("%d %d", &u, &v);
        printf("%lld\n", trip(u, v));
    }
}
