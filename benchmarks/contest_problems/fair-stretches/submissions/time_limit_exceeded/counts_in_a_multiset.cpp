#include <cstdio>
#include <set>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, k;
        scanf("%d %d", &n, &k);
        multiset<long long> seen;
        seen.insert(0);
        long long sum = 0;
        long long count = 0;
        for (int i = 0; i < n; i++) {
            int a;
            scanf("%d", &a);
            sum += a - k;
            count += seen.count(sum);
            seen.insert(sum);
        }
        printf("%lld\n", count);
    }
}
