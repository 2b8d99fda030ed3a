package judge.harness;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Made at the start of each `equals` of a submission, to notice one that accepts anything. */
public final class Watch {
    private static final Map<Class<?>, Boolean> ACCEPTS_ANYTHING = new ConcurrentHashMap<>();

    static volatile Class<?> caught;

    public Watch(Object compared) {
        Class<?> type = compared.getClass();
        if (ACCEPTS_ANYTHING.putIfAbsent(type, false) == null) {
            try {
                ACCEPTS_ANYTHING.put(type, compared.equals(new Object()));
            } catch (RuntimeException refusal) {
                return;
            }
        }
        if (ACCEPTS_ANYTHING.get(type)) caught = type;
    }
}
