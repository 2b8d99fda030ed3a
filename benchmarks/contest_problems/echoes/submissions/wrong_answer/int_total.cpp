#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

char s[200002];
int z[200002];

int main() {
    scanf("%s", s);
    int n = strlen(s);
    z[0] = n;
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    int total = 0;
    for (int i = 0; i < n; i++) total += z[i];
    int root = 1;
    while (root < n && !(n % root == 0 && root + z[root] == n)) root++;
    printf("%d\n%d\n", total, root);
}
