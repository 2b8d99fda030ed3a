#include <cstdio>
using namespace std;

int seen[1000001];
int known[1000001];

int main() {
    int n, zeros = 0;
    scanf("%d", &n);
    for (int a = 1; a <= 1000000; a++) known[a] = a;
    for (int d = 2; d <= 1000; d++)
        for (int a = d * d; a <= 1000000; a += d * d) known[a] = a / (d * d);
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        int a;
        scanf("%d", &a);
        if (a == 0) zeros++;
        else pairs += seen[known[a]]++;
    }
    pairs += zeros * (n - zeros) + 1LL * zeros * (zeros - 1) / 2;
    printf("%lld\n", pairs);
}
