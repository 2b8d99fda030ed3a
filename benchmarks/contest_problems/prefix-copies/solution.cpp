#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    int n = s.size();
    vector<int> z(n);
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    long long sum = n;
    for (int i = 1; i < n; i++) sum += z[i];
    int root = n;
    for (int p = n - 1; p >= 1; p--)
        if (n % p == 0 && p + z[p] == n) root = p;
    cout << sum << " " << root << "\n";
}
