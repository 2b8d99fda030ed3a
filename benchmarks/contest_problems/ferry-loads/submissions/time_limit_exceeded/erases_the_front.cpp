#include <bits/stdc++.h>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, k;
        scanf("%d %d", &n, &k);
        vector<long long> a(n);
        for (auto &x : a) scanf("%lld", &x);
        long long lo = *max_element(a.begin(), a.end());
        long long hi = accumulate(a.begin(), a.end(), 0LL);
        while (lo < hi) {
            long long mid = (lo + hi) / 2, load = 0;
            int trips = 1;
            vector<long long> line = a;
            while (!line.empty()) {
                long long x = line[0];
                line.erase(line.begin());
                if (load + x > mid) trips++, load = 0;
                load += x;
            }
            if (trips <= k) hi = mid;
            else lo = mid + 1;
        }
        printf("%lld\n", lo);
    }
}
