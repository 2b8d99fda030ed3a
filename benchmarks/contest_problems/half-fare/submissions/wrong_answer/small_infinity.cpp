#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

typedef long long ll;
const ll INF = 1e13;
int n, m, a[200000], b[200000], w[200000];
vector<pair<int, int>> roads[100001];

vector<ll> from(int start) {
    vector<ll> cost(n + 1, INF);
    priority_queue<pair<ll, int>> heap;
    cost[start] = 0;
    heap.push({0, start});
    while (!heap.empty()) {
        auto [minus, v] = heap.top();
        heap.pop();
        if (-minus > cost[v]) continue;
        for (auto [u, price] : roads[v])
            if (cost[v] + price < cost[u]) {
                cost[u] = cost[v] + price;
                heap.push({-cost[u], u});
            }
    }
    return cost;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) {
        scanf("%d %d %d", &a[i], &b[i], &w[i]);
        roads[a[i]].push_back({b[i], w[i]});
        roads[b[i]].push_back({a[i], w[i]});
    }
    vector<ll> out = from(1), back = from(n);
    ll best = INF;
    for (int i = 0; i < m; i++) {
        best = min(best, out[a[i]] + w[i] / 2 + back[b[i]]);
        best = min(best, out[b[i]] + w[i] / 2 + back[a[i]]);
    }
    printf("%lld\n", best == INF ? -1 : best);
}
