import java.util.ArrayDeque;

class Pile<T> {
    private final ArrayDeque<T> items = new ArrayDeque<>();

    void push(T item) {
        items.push(item);
    }

    T pop() {
        return items.pop();
    }

    int size() {
        return items.size();
    }
}
