#include <bits/stdc++.h>
using namespace std;

const int N = 200005;
long long top[4 * N], pending[4 * N];

void raise_by(int v, long long x) {
    top[v] += x;
    pending[v] += x;
}

void push(int v) {
    raise_by(2 * v, pending[v]);
    raise_by(2 * v + 1, pending[v]);
    pending[v] = 0;
}

void add(int v, int lo, int hi, int l, int r, long long x) {
    if (r < lo || hi < l) return;
    if (l <= lo && hi <= r) return raise_by(v, x);
    push(v);
    int mid = (lo + hi) / 2;
    add(2 * v, lo, mid, l, r, x);
    add(2 * v + 1, mid + 1, hi, l, r, x);
    top[v] = max(top[2 * v], top[2 * v + 1]);
}

long long ask(int v, int lo, int hi, int l, int r) {
    if (r < lo || hi < l) return LLONG_MIN;
    if (lo == hi) return top[v];
    push(v);
    int mid = (lo + hi) / 2;
    return max(ask(2 * v, lo, mid, l, r), ask(2 * v + 1, mid + 1, hi, l, r));
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1, x; i <= n; i++) scanf("%d", &x), add(1, 1, n, i, i, x);
    while (q--) {
        int sort, l, r, x;
        scanf("%d %d %d", &sort, &l, &r);
        if (sort == 1) scanf("%d", &x), add(1, 1, n, l, r, x);
        else printf("%lld\n", ask(1, 1, n, l, r));
    }
}
