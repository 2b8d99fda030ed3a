#include <bits/stdc++.h>
using namespace std;

pair<set<string>, map<int, int>> passed(map<string, int>& scores, set<string>& absent, int least) {
    set<string> names;
    map<int, int> tally;
    for (auto& [name, score] : scores)
        if (score >= least && !absent.count(name)) names.insert(name), tally[score]++;
    return {names, tally};
}
