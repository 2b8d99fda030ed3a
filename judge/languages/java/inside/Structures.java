package judge.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javafx.util.Pair;

/** Sets, maps and tuples, as arguments and as answers. */
final class Structures {
    static boolean isStrict;

    static boolean includes(String kind) {
        return kind.equals("set") || kind.equals("map") || kind.equals("tuple");
    }

    static int distance(Map<String, Object> wanted, Type declared) {
        Class<?> raw = Arguments.raw(declared);
        Object kind = wanted.get("kind");
        if (kind.equals("set")) {
            boolean isSet = raw.isAssignableFrom(LinkedHashSet.class) || raw.isAssignableFrom(TreeSet.class);
            if (!isSet) return isStrict ? Arguments.UNFIT : 2 + Arguments.distance(asArray(wanted), declared);
            return Arguments.distance(Json.map(wanted.get("element")), Arguments.element(declared, 0));
        }
        List<Object> parts = Json.list(wanted.get("parts"));
        Type[] places = kind.equals("map") ? ofMap(declared) : ofTuple(declared, parts.size());
        if (places == null) return Arguments.UNFIT;
        int sum = 0;
        for (int i = 0; i < places.length; i++) sum += Arguments.distance(Json.map(parts.get(i)), places[i]);
        return Math.min(sum, Arguments.UNFIT);
    }

    static Object build(Object value, Map<String, Object> wanted, Type declared)
            throws ReflectiveOperationException {
        Class<?> raw = Arguments.raw(declared);
        Object kind = wanted.get("kind");
        if (kind.equals("set")) {
            boolean keepsOrder = raw.isAssignableFrom(LinkedHashSet.class);
            if (!keepsOrder && !raw.isAssignableFrom(TreeSet.class)) {
                return Arguments.build(value, asArray(wanted), declared);
            }
            Set<Object> set = keepsOrder ? new LinkedHashSet<>() : new TreeSet<>();
            Type element = Arguments.element(declared, 0);
            for (Object item : Json.list(value)) set.add(Arguments.build(item, Json.map(wanted.get("element")), element));
            return set;
        }
        List<Object> parts = Json.list(wanted.get("parts"));
        if (kind.equals("map")) {
            Map<Object, Object> map = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
            Type[] places = ofMap(declared);
            for (Object each : Json.list(value)) {
                Object[] entry = each(each, parts, places);
                map.put(entry[0], entry[1]);
            }
            return map;
        }
        Object[] items = each(value, parts, ofTuple(declared, parts.size()));
        if (raw.isAssignableFrom(ArrayList.class)) return new ArrayList<>(Arrays.asList(items));
        if (raw.isAssignableFrom(Pair.class)) return new Pair<>(items[0], items[1]);
        if (raw == AbstractMap.SimpleEntry.class) return new AbstractMap.SimpleEntry<>(items[0], items[1]);
        if (!raw.isArray()) return maker(raw, items.length).newInstance(items);
        Object array = Array.newInstance(raw.getComponentType(), items.length);
        for (int i = 0; i < items.length; i++) Array.set(array, i, items[i]);
        return array;
    }

    /** False for a value that is to be written as any other is. */
    static boolean write(Object value, Map<String, Object> wanted, StringBuilder out, int depth)
            throws ReflectiveOperationException {
        Object kind = wanted.get("kind");
        List<Object> parts = Json.list(wanted.get("parts"));
        if (kind.equals("map")) {
            if (!(value instanceof Map)) throw misplaced(value, "Map");
            writeMap((Map<?, ?>) value, Json.map(parts.get(0)), Json.map(parts.get(1)), out, depth);
            return true;
        }
        if (kind.equals("set") && !(value instanceof Set)) {
            if (isStrict) throw misplaced(value, "Set");
            return false;
        }
        Collection<?> items = kind.equals("set") ? (Set<?>) value : itemsOf(value);
        if (items == null) return false;
        int place = 0;
        out.append('[');
        for (Object item : items) {
            Object type = parts == null ? wanted.get("element") : place < parts.size() ? parts.get(place++) : null;
            Answers.write(item, Json.map(type), out, depth + 1);
            out.append(',');
        }
        Answers.close(out);
        return true;
    }

    private static void writeMap(
            Map<?, ?> map, Map<String, Object> key, Map<String, Object> value, StringBuilder out, int depth)
            throws ReflectiveOperationException {
        boolean isText = List.of("string", "char").contains(key.get("kind")) && !(Boolean) key.get("nullable");
        Set<String> seen = new HashSet<>();
        out.append('{');
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            StringBuilder text = new StringBuilder();
            Answers.write(entry.getKey(), key, text, depth + 1);
            String shown = text.substring(0, Math.min(text.length(), 60));
            if (isText && text.charAt(0) != '"') {
                throw Refusal.invalid("a Map with the key " + shown + ", which is of the wrong type");
            }
            if (!seen.add(text.toString())) throw Refusal.invalid("a Map that has the key " + shown + " twice");
            if (seen.size() > 1) out.append(',');
            (isText ? out.append(text) : Json.quote(text, out)).append(':');
            Answers.write(entry.getValue(), value, out, depth + 1);
        }
        out.append('}');
    }

    /** Of a tuple: an entry, a list, an array, or a record or other class of the submission's. */
    private static List<?> itemsOf(Object value) throws IllegalAccessException {
        if (value instanceof List) return (List<?>) value;
        if (value instanceof Object[]) return Arrays.asList((Object[]) value);
        if (value instanceof Map.Entry) {
            return Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        }
        if (value.getClass().isArray() || !(value.getClass().getClassLoader() instanceof Submission)) return null;
        List<Object> items = new ArrayList<>();
        for (Field field : value.getClass().getDeclaredFields()) {
            if (field.isSynthetic() || Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            items.add(field.get(value));
        }
        return items;
    }

    private static Object[] each(Object value, List<Object> parts, Type[] places)
            throws ReflectiveOperationException {
        Object[] items = Json.list(value).toArray();
        for (int i = 0; i < items.length; i++) items[i] = Arguments.build(items[i], Json.map(parts.get(i)), places[i]);
        return items;
    }

    private static Type[] ofMap(Type declared) {
        Class<?> raw = Arguments.raw(declared);
        if (!raw.isAssignableFrom(LinkedHashMap.class) && !raw.isAssignableFrom(TreeMap.class)) return null;
        return new Type[] {Arguments.element(declared, 0), Arguments.element(declared, 1)};
    }

    private static Type[] ofTuple(Type declared, int count) {
        Class<?> raw = Arguments.raw(declared);
        if (raw.isArray() || raw.isAssignableFrom(ArrayList.class)) {
            Type[] places = new Type[count];
            Arrays.fill(places, Arguments.element(declared, 0));
            return places;
        }
        if (count == 2 && (raw.isAssignableFrom(Pair.class) || raw == AbstractMap.SimpleEntry.class)) {
            return new Type[] {Arguments.element(declared, 0), Arguments.element(declared, 1)};
        }
        Constructor<?> maker = maker(raw, count);
        return maker == null ? null : maker.getGenericParameterTypes();
    }

    private static Constructor<?> maker(Class<?> raw, int count) {
        if (!(raw.getClassLoader() instanceof Submission)) return null;
        for (Constructor<?> each : raw.getDeclaredConstructors()) {
            if (each.getParameterCount() != count || each.getGenericParameterTypes().length != count) continue;
            each.setAccessible(true);
            return each;
        }
        return null;
    }

    private static Map<String, Object> asArray(Map<String, Object> set) {
        Map<String, Object> array = new LinkedHashMap<>(set);
        array.put("kind", "array");
        return array;
    }

    private static Refusal misplaced(Object value, String wanted) {
        return Refusal.invalid("a value of type " + value.getClass().getSimpleName() + " where a " + wanted + " belongs");
    }
}
