class Refused extends Exception {}

class Kit {
    private int size;

    Kit(int size) {
        if (size < 0) throw new IllegalArgumentException("negative");
        this.size = size;
    }

    int size() { return size; }
    void setSize(int value) { size = value; }
    boolean isBig() { return size > 9; }

    Map<Set<Integer>, String> invert(HashMap<String, Set<Integer>> map) {
        Map<Set<Integer>, String> inverse = new HashMap<>();
        map.forEach((key, value) -> inverse.put(value, key));
        return inverse;
    }

    static class Swapped {
        final double first;
        final String second;

        Swapped(double first, String second) { this.first = first; this.second = second; }
    }

    Swapped swap(Map.Entry<String, Double> pair) { return new Swapped(pair.getValue(), pair.getKey()); }
    Set<List<Object>> same(Set<List<Object>> rows) { return rows; }
    BigInteger negate(BigInteger n) { return n.negate(); }

    int fail(int how) throws Refused {
        System.out.println("trying " + how);
        System.err.println("not this");
        if (how == 1) throw new IllegalArgumentException("no");
        if (how == 2) throw new NumberFormatException("no");
        if (how == 3) throw new Refused();
        if (how == 4) throw new ArithmeticException("no");
        return how;
    }
}
