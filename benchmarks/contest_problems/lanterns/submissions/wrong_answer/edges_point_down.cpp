#include <cstdio>
#include <set>
#include <vector>
using namespace std;

vector<int> next_to[200001];
set<int> seen[200001];
int c[200001], parent[200001];

int main() {
    int n;
    scanf("%d", &n);
    for (int v = 1; v <= n; v++) scanf("%d", &c[v]);
    for (int i = 1; i < n; i++) {
        int a, b;
        scanf("%d %d", &a, &b);
        next_to[a].push_back(b);
    }
    vector<int> order{1};
    for (size_t i = 0; i < order.size(); i++)
        for (int u : next_to[order[i]])
            if (u != parent[order[i]]) parent[u] = order[i], order.push_back(u);
    long long total = 0;
    for (int i = order.size() - 1; i >= 0; i--) {
        int v = order[i], p = parent[v];
        seen[v].insert(c[v]);
        total += seen[v].size();
        if (seen[v].size() > seen[p].size()) seen[v].swap(seen[p]);
        for (int colour : seen[v]) seen[p].insert(colour);
        seen[v].clear();
    }
    printf("%lld\n", total);
}
