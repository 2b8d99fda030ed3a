// Gives back what it is given. It has no imports, and nothing in it is public.
class Kit {
    static int made;
    List<Integer> kept = new ArrayList<>();
    long total;

    Kit(long start, String name) { total = start + name.length(); made++; }
    void add(int n) { total += n; kept.add(n); System.out.println("ok 99"); }
    long total() { return total; }
    List<Integer> kept() { return kept; }
    int made() { return made + (List.of(1).size() - 1); }
    private int anInt(int it) { return it; }
    long aLong(long it) { return it; }
    double aDouble(double it) { return it; }
    boolean aBool(boolean it) { return it; }
    char aChar(char it) { return it; }
    String aString(String it) { return it; }
    boolean[] bools(boolean[] it) { return it; }
    long[] longs(long[] it) { return it; }
    double[][][] cube(double[][][] it) { return it; }
    char[][] grid(char[][] it) { return it; }
    List<List<String>> lists(List<List<String>> it) { return it; }
    int[][] asArrays(int[][] it) { return it; }
    Deque<long[]> asLists(LinkedList<long[]> it) { return it; }
    Integer maybe(Integer it) { return it; }
    String[] maybes(String[] it) { return it; }
    ListNode pushed(ListNode head, int value) { return new ListNode(value, head); }
    ListNode[] heads(ListNode[] it) { return it; }
    TreeNode mirrored(TreeNode root) {
        return root == null ? null : new TreeNode(root.val, mirrored(root.right), mirrored(root.left));
    }
    ListNode looped(ListNode head) { return head.next = head; }
    double ratio(double a, double b) { return a / b; }
    int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
}
