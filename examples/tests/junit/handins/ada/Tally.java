public class Tally {
    int n = 0;

    void click() { n += 1; }
    void undo() { n -= 1; }
    int count() { return n; }
}
