package talchul;

import java.util.AbstractMap;

/** The pair that LeetCode has there unasked. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
