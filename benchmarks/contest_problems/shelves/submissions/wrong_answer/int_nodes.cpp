#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 1 << 18;
int sum[2 * N];
int most[2 * N];

void put(int i, int x) {
    i += N;
    sum[i] = most[i] = x;
    for (i /= 2; i > 0; i /= 2) {
        sum[i] = sum[2 * i] + sum[2 * i + 1];
        most[i] = max(most[2 * i], most[2 * i + 1]);
    }
}

long long between(int l, int r) {
    long long total = 0;
    for (l += N, r += N + 1; l < r; l /= 2, r /= 2) {
        if (l & 1) total += sum[l++];
        if (r & 1) total += sum[--r];
    }
    return total;
}

int first(int node, int low, int high, int i, int x) {
    if (high < i || most[node] < x) return -1;
    if (low == high) return low;
    int middle = (low + high) / 2;
    int found = first(2 * node, low, middle, i, x);
    if (found != -1) return found;
    return first(2 * node + 1, middle + 1, high, i, x);
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        int a;
        scanf("%d", &a);
        put(i, a);
    }
    while (q--) {
        int sort, a, b;
        scanf("%d %d %d", &sort, &a, &b);
        if (sort == 1) put(a, b);
        else if (sort == 2) printf("%lld\n", between(a, b));
        else printf("%d\n", first(1, 0, N - 1, a, b));
    }
}
