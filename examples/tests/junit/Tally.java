public class Tally {
    private int count;

    public void click() {
        count++;
    }

    public void undo() {
        if (count == 0) throw new IllegalStateException("nothing to undo");
        count--;
    }

    public int count() {
        return count;
    }
}
