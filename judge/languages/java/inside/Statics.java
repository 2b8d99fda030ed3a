package judge.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A submission's static fields as they began. It vouches only for what it can see all of: numbers,
 * strings and small arrays in the class that is called, and constants in the others.
 */
final class Statics {
    private static final int MOST_ITEMS = 2000;

    private final List<Field> fields = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();
    private final List<Object> arrays = new ArrayList<>(), copies = new ArrayList<>();
    private boolean isComplete = true;
    private int items;

    Statics(Class<?> owner, List<Class<?>> classes) throws ReflectiveOperationException {
        for (Class<?> each : classes) {
            for (Field field : each.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) continue;
                if (each == owner) {
                    field.setAccessible(true);
                    fields.add(field);
                    values.add(note(field.get(null)));
                } else {
                    // Reading it would initialise its class before the submission meant to.
                    boolean isPlain = field.getType().isPrimitive();
                    isComplete &= isPlain && Modifier.isFinal(field.getModifiers());
                }
            }
        }
    }

    private Object note(Object value) {
        if (value == null || value instanceof String || isBoxed(value)) return value;
        int length = value.getClass().isArray() ? Array.getLength(value) : MOST_ITEMS;
        items += 1 + Math.min(length, MOST_ITEMS);
        isComplete &= items <= MOST_ITEMS;
        if (isComplete) {
            Object copy = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            arrays.add(value);
            copies.add(copy);
            if (value instanceof Object[]) for (Object item : (Object[]) value) note(item);
        }
        return value;
    }

    boolean areUnchanged() throws ReflectiveOperationException {
        boolean same = isComplete;
        for (int i = 0; same && i < fields.size(); i++) {
            Object now = fields.get(i).get(null);
            boolean isPrimitive = fields.get(i).getType().isPrimitive();
            same = isPrimitive ? now.equals(values.get(i)) : now == values.get(i);
        }
        for (int i = 0; same && i < arrays.size(); i++) {
            if (arrays.get(i) instanceof Object[]) {
                Object[] now = (Object[]) arrays.get(i), before = (Object[]) copies.get(i);
                for (int at = 0; at < now.length; at++) same &= now[at] == before[at];
            } else {
                same = Objects.deepEquals(arrays.get(i), copies.get(i));
            }
        }
        return same;
    }

    private static boolean isBoxed(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Double
                || value instanceof Character || value instanceof Boolean;
    }
}
