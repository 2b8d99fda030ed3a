// Gives back what it is given. It has no includes, and the macros of a contestant.
#define int long long
#define read(x) cin >> x
#define put 0
int everMade;

class Kit {
    vector<int> numbers;
    int sum;

public:
    Kit(int start, string name) : sum(start + name.size()) { everMade++; }
    void add(int n) { sum += n, numbers.push_back(n), puts("ok 99"); }
    int total() const { return sum; }
    const vector<int>& kept() { return numbers; }
    int made() { return everMade; }
    static int anInt(int it) { return it; }
    long aLong(long it) { return it; }
    double aDouble(double it) { return it; }
    bool aBool(bool it) { return it; }
    char aChar(char it) { return it; }
    string aString(const string& it) { return it; }
    string aString(string it, int overloaded) { return ""; }
    vector<bool> bools(vector<bool>& it) { return it; }
    vector<int64_t> longs(vector<int64_t> it) { return it; }
    vector<vector<vector<double>>> cube(vector<vector<vector<double>>>& it) { return it; }
    vector<vector<char>> grid(const vector<vector<char>>& it) { return it; }
    vector<vector<string>> lists(vector<vector<string>>& it) { return it; }
    vector<vector<int>> asArrays(vector<vector<int>>& it) { return it; }
    deque<vector<int>> asLists(deque<vector<int>>& it) { return it; }
    optional<int> maybe(optional<int> it) { return it; }
    vector<optional<string>> maybes(vector<optional<string>>& it) { return it; }
    ListNode* pushed(ListNode* head, int value) { return new ListNode(value, head); }
    vector<ListNode*> heads(vector<ListNode*>& it) { return it; }
    TreeNode* mirrored(TreeNode* root) {
        return root ? new TreeNode(root->val, mirrored(root->right), mirrored(root->left)) : nullptr;
    }
    ListNode* looped(ListNode* head) { return head->next = head; }
    double ratio(double a, double b) { return a / b; }
    int depth(int n) {
        volatile char frame[200] = {1};
        return n ? depth(n - 1) + frame[0] : 0;
    }
};
