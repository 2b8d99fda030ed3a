package judge.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Linked lists and binary trees in LeetCode's notation, of our class or the submission's own. */
final class Nodes {
    private static final int MOST_REPEATS = 200_000;

    private final Class<?> type;
    private final Field val;
    private final List<Field> links = new ArrayList<>();

    private Nodes(Class<?> type, String kind) throws NoSuchFieldException {
        this.type = type;
        val = field("val");
        if (kind.equals("ListNode")) links.add(field("next"));
        else links.addAll(List.of(field("left"), field("right")));
    }

    /** Null if the class is no such node. */
    static Nodes of(Class<?> type, String kind) {
        try {
            return new Nodes(type, kind);
        } catch (NoSuchFieldException missing) {
            return null;
        }
    }

    private Field field(String name) throws NoSuchFieldException {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) return field;
            }
        }
        throw new NoSuchFieldException(name);
    }

    Object build(List<Object> values) throws ReflectiveOperationException {
        Constructor<?> simplest = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) {
                simplest = each;
            }
        }
        simplest.setAccessible(true);
        Class<?>[] params = simplest.getParameterTypes();
        Object[] blanks = new Object[params.length];
        for (int i = 0; i < params.length; i++) blanks[i] = params[i].isPrimitive() ? 0 : null;
        List<Object> nodes = new ArrayList<>();
        for (int at = 0; at < values.size(); at++) {
            if (values.get(at) == null) continue;
            Object node = simplest.newInstance(blanks);
            val.set(node, ((Number) values.get(at)).intValue());
            if (at > 0) links.get((at - 1) % links.size()).set(nodes.get((at - 1) / links.size()), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    static void write(Object first, String kind, StringBuilder out)
            throws ReflectiveOperationException {
        List<Object> order = new ArrayList<>(Collections.singleton(first));
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Nodes shape = null;
        int end = out.append('[').length();
        for (int at = 0; at < order.size(); at++) {
            Object node = order.get(at);
            if (node == null) {
                out.append("null,");
                continue;
            }
            if (shape == null || shape.type != node.getClass()) shape = of(node.getClass(), kind);
            if (shape == null) {
                String name = Submission.simpleName(node.getClass().getName());
                throw Refusal.invalid("a " + name + " where a " + kind + " belongs");
            }
            // Equal subtrees may be shared, so a repeat is no proof of a cycle. A long walk is.
            if (!seen.add(node)
                    && (shape.links.size() == 1 || order.size() > 2 * seen.size() + MOST_REPEATS)) {
                throw Refusal.invalid("a " + kind + " whose links run in a cycle");
            }
            Answers.write(shape.val.get(node), null, out, 0);
            end = out.append(',').length();
            for (Field link : shape.links) order.add(link.get(node));
        }
        out.setLength(end);
        Answers.close(out);
    }
}
