package lab2;

public class Tally {
    private int clicks;

    public void click() { clicks++; }
    public int count() { return clicks; }
}
