#include <bits/stdc++.h>
using namespace std;

long long a[1000005];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, k;
        scanf("%d %d", &n, &k);
        memset(a, 0, sizeof a);
        for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
        long long lo = *max_element(a, a + n);
        long long hi = accumulate(begin(a), end(a), 0LL);
        while (lo < hi) {
            long long mid = (lo + hi) / 2, load = 0;
            int trips = 1;
            for (int i = 0; i < n; i++) {
                long long x = a[i];
                if (load + x > mid) trips++, load = 0;
                load += x;
            }
            if (trips <= k) hi = mid;
            else lo = mid + 1;
        }
        printf("%lld\n", lo);
    }
}
