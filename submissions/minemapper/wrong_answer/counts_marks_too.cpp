// Counts the marked squares along with the walked ones.
#include <bits/stdc++.h>
using namespace std;

class MineMapper {
public:
    int numClear(vector<string> layout) {
        int n = layout.size();
        vector<int> walked = {0}, marked;
        vector<bool> isWalked(n * n), isMarked(n * n);
        isWalked[0] = true;
        for (size_t known = 0; known < walked.size() + marked.size();) {
            known = walked.size() + marked.size();
            for (int here : vector<int>(walked)) {
                size_t reading = 0, marks = 0;
                vector<int> unknown;
                for (auto [down, right] : {pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                    int r = here / n + down, c = here % n + right;
                    if (r < 0 || c < 0 || r >= n || c >= n) continue;
                    if (layout[r][c] == 'M') reading++;
                    if (isMarked[r * n + c]) marks++;
                    else if (!isWalked[r * n + c]) unknown.push_back(r * n + c);
                }
                for (int square : unknown) {
                    if (reading == marks) walked.push_back(square), isWalked[square] = true;
                    if (reading == marks + unknown.size()) marked.push_back(square), isMarked[square] = true;
                }
            }
        }
        return walked.size() + marked.size();
    }
};
