struct Refused {};
struct Unparsable : invalid_argument { using invalid_argument::invalid_argument; };

class Kit {
public:
    int size;

    Kit(int size) : size(size) {
        if (size < 0) throw invalid_argument("negative");
    }

    bool is_big() const { return size > 9; }

    map<set<int>, string> invert(const unordered_map<string, set<int>>& given) {
        map<set<int>, string> inverse;
        for (auto& [key, value] : given) inverse[value] = key;
        return inverse;
    }

    tuple<double, string> swap(pair<string, double> both) { return {both.second, both.first}; }
    auto same(set<tuple<long long, optional<char>, vector<bool>>>& rows) { return rows; }
    string negate(string n) { return n == "0" ? n : n[0] == '-' ? n.substr(1) : "-" + n; }

    int fail(int how) {
        printf("trying");
        cout << " " << how << "\n";
        cerr << "not this\n";
        if (how == 1) throw invalid_argument("no");
        if (how == 2) throw Unparsable("no");
        if (how == 3) throw Refused();
        if (how == 4) throw overflow_error("no");
        return how;
    }
};
