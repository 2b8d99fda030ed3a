package javafx.util;

import java.util.AbstractMap;

/** Solutions written for LeetCode use this class, which left the JDK with JavaFX. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }
}
