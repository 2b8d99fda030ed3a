#include <cstdio>
#include <map>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, k;
        scanf("%d %d", &n, &k);
        map<long long, int> seen;
        seen[0] = 1;
        long long sum = 0;
        long long count = 0;
        for (int i = 0; i < n; i++) {
            int a;
            scanf("%d", &a);
            sum += a - k;
            count += seen[sum]++;
        }
        printf("%lld\n", count);
    }
}
