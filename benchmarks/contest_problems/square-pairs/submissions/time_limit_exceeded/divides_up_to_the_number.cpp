#include <cstdio>
using namespace std;

int seen[1000001];

int core(int a) {
    int odd = 1;
    for (int d = 2; a > 1; d++) {
        int times = 0;
        while (a % d == 0) a /= d, times++;
        if (times % 2) odd *= d;
    }
    return odd;
}

int main() {
    int n, zeros = 0;
    scanf("%d", &n);
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        int a;
        scanf("%d", &a);
        if (a == 0) zeros++;
        else pairs += seen[core(a)]++;
    }
    pairs += 1LL * zeros * (n - zeros) + 1LL * zeros * (zeros - 1) / 2;
    printf("%lld\n", pairs);
}
