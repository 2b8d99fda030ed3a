class Tank {
    private int level, capacity;

    Tank(int capacity) {
        setCapacity(capacity);
    }

    int getLevel() {
        return level;
    }

    int getCapacity() {
        return capacity;
    }

    void setCapacity(int value) {
        if (value < level) throw new IllegalArgumentException("it would overflow");
        capacity = value;
    }

    void fill(int litres) {
        if (level + litres < 0 || level + litres > capacity) throw new IllegalArgumentException();
        level += litres;
    }

    void drain(int litres) {
        fill(-litres);
    }
}
