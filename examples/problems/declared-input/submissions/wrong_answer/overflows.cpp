#include <cstdio>
#include <utility>
#include <vector>

std::vector<std::vector<std::pair<int, int>>> roads;

int farthest(int town, int from) {
    int best = 0;
    for (auto [next, length] : roads[town]) {
        if (next == from) continue;
        int way = length + farthest(next, town);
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
    printf("%d\n", farthest(1, 0));
}
