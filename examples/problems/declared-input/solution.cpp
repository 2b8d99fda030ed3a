#include <cstdio>
#include <utility>
#include <vector>

std::vector<std::vector<std::pair<int, int>>> roads;

long long farthest(int town, int from) {
    long long best = 0;
    for (auto [next, length] : roads[town]) {
        if (next == from) continue;
        long long way = length + farthest(next, town);
        if (way > best) best = way;
    }
    return best;
}

int main() {
    int n;
    scanf("%d", &n);
    roads.resize(n + 1);
    for (int i = 1; i < n; i++) {
        int a, b, length;
        scanf("%d %d %d", &a, &b, &length);
        roads[a].push_back({b, length});
        roads[b].push_back({a, length});
    }
    printf("%lld\n", farthest(1, 0));
}
