// For a submission that does not define these itself.
#ifdef JUDGE_GIVES_ListNode
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int value = 0, ListNode* rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifdef JUDGE_GIVES_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode* first = nullptr, TreeNode* second = nullptr)
        : val(value), left(first), right(second) {}
};
#endif
