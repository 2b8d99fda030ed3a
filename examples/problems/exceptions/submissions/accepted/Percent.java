class Solution {
    int percent(int part, int whole) {
        int share = 100 * part / whole;
        if (part < 0 || part > whole) throw new IllegalArgumentException("that is no part of it");
        return share;
    }
}
