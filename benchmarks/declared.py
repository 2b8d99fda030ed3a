"""Building the test set of a declared input with n = 200,000, beside running its reference on it.

    python benchmarks/declared.py

Building is `judge gen` from start to exit, with the C++ reference already compiled. It draws every
case, checks it against the declaration, has the reference answer it and stores both. The other side
is a bare loop that runs the same reference, built with `g++ -O2`, on each of the same files.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from measuring import JUDGE, report, seconds, watched

HEAD = "format: 2\ntitle: T\nkind: stdin\nreference: solution.cpp\n"
MAIN = """#include <bits/stdc++.h>
using namespace std;
int main() { cin.tie(0)->sync_with_stdio(0); %s }
"""
PROBLEMS = {
    "An array, in up to 10,000 tests": (
        """
input: [t, {repeat: t, lines: [n k, "a[n]"]}]
constraints: {t: 1..10^4, n: {range: 1..2*10^5, total: ..2*10^5}, k: 1..n, a: -10^9..10^9}
""",
        """int t; cin >> t;
        while (t--) {
            int n, k; cin >> n >> k; vector<long> a(n); for (auto& x : a) cin >> x;
            sort(a.begin(), a.end()); cout << accumulate(a.begin(), a.begin() + k, 0L) << "\\n";
        }""",
    ),
    "A weighted tree": (
        """
input: [n, "edges[n-1][3]"]
constraints: {n: 2..2*10^5, edges: {shape: tree, each: {items: [1..n, 1..n, 1..10^9]}}}
""",
        """int n; cin >> n; vector<vector<pair<int, int>>> next(n + 1);
        for (int i = 1, a, b, w; i < n; i++) {
            cin >> a >> b >> w; next[a].push_back({b, w}); next[b].push_back({a, w});
        }
        vector<long> far(n + 1, -1); vector<int> queue{1}; far[1] = 0;
        for (int i = 0; i < n; i++) for (auto [b, w] : next[queue[i]])
            if (far[b] < 0) far[b] = far[queue[i]] + w, queue.push_back(b);
        cout << *max_element(far.begin(), far.end()) << "\\n";""",
    ),
    "An array and queries": (
        """
input: [n q, "a[n]", {repeat: q, one_of: [1 i x, 2 l r]}]
constraints: {n: 1..2*10^5, q: 1..2*10^5, a: 0..10^9, i: 1..n, x: 0..10^9, l: 1..n, r: l..n}
""",
        """int n, q; cin >> n >> q; vector<long> tree(n + 1);
        auto add = [&](int i, long x) { for (; i <= n; i += i & -i) tree[i] += x; };
        auto sum = [&](int i) { long s = 0; for (; i; i -= i & -i) s += tree[i]; return s; };
        for (int i = 1, x; i <= n; i++) cin >> x, add(i, x);
        for (int sort, a, b; q-- && cin >> sort >> a >> b;)
            if (sort == 1) add(a, b); else cout << sum(b) - sum(a - 1) << "\\n";""",
    ),
}


def measure(folder, declared, body):
    folder.mkdir()
    (folder / "solution.cpp").write_text(MAIN % body)
    subprocess.run(["g++", "-O2", "-o", "plain", "solution.cpp"], cwd=folder, check=True)
    few = "groups: [{name: few, generate: [{call: constraints, count: 1}]}]\n"
    (folder / "problem.yaml").write_text(HEAD + declared + few)
    watched([*JUDGE, "gen", folder])
    (folder / "problem.yaml").write_text(HEAD + declared)
    building, megabytes = watched([*JUDGE, "gen", folder])
    watched([*JUDGE, "gen", folder, "--out", folder / "cases"])
    inputs = sorted(folder.rglob("*.in"))

    def run_all():
        for path in inputs:
            with path.open() as file:
                subprocess.run(
                    [folder / "plain"], stdin=file, stdout=subprocess.DEVNULL, check=True
                )

    return building, seconds(run_all), megabytes, len(inputs)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for number, (title, problem) in enumerate(PROBLEMS.items()):
            building, running, megabytes, cases = measure(Path(scratch, str(number)), *problem)
            ratio = building / running
            result = f"{ratio:.1f} times ({building:.1f} s, {running:.2f} s); {megabytes:.0f} MB"
            is_met = ratio <= 10 and megabytes < 500
            report(f"{title}: {cases} cases", result, "at most 10; 500 MB", is_met)


if __name__ == "__main__":
    main()
