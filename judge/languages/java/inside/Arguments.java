package judge.harness;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** From JSON of the problem's type to a value of the type that the submission declares. */
final class Arguments {
    static final int UNFIT = 1 << 20;

    /** What may be declared for each kind, the most fitting first. */
    private static final Map<String, List<Class<?>>> SCALARS = Map.of(
            "int", List.of(int.class, Integer.class, long.class, Long.class, double.class,
                    Double.class, BigInteger.class, Object.class),
            "long", List.of(long.class, Long.class, BigInteger.class, Object.class),
            "bigint", List.of(BigInteger.class, Object.class),
            "double", List.of(double.class, Double.class, Object.class),
            "bool", List.of(boolean.class, Boolean.class, Object.class),
            "char", List.of(char.class, Character.class, String.class, Object.class),
            "string", List.of(String.class, CharSequence.class, char[].class, Object.class));

    /** How far the declared type is from the problem's; at least UNFIT if it will not do. */
    static int distance(Map<String, Object> wanted, Type declared) {
        Class<?> raw = raw(declared);
        String kind = (String) wanted.get("kind");
        if (raw.isPrimitive() && (Boolean) wanted.get("nullable")) return UNFIT;
        if (SCALARS.containsKey(kind)) {
            int place = SCALARS.get(kind).indexOf(raw);
            return place < 0 ? UNFIT : place;
        }
        if (Structures.includes(kind)) return Structures.distance(wanted, declared);
        if (!kind.equals("array")) return Nodes.of(raw, kind) == null ? UNFIT : 0;
        boolean isList = raw.isAssignableFrom(ArrayList.class) || raw.isAssignableFrom(LinkedList.class);
        if (!raw.isArray() && !isList) return UNFIT;
        int own = wanted.get("as_list").equals(isList) ? 0 : 1;
        return own + distance(Json.map(wanted.get("element")), element(declared, 0));
    }

    static Object build(Object value, Map<String, Object> wanted, Type declared)
            throws ReflectiveOperationException {
        Class<?> raw = raw(declared);
        String kind = (String) wanted.get("kind");
        if (value == null) return null;
        if (SCALARS.containsKey(kind)) return scalar(value, kind, raw);
        if (Structures.includes(kind)) return Structures.build(value, wanted, declared);
        if (value instanceof long[] && raw == long[].class) return value;
        if (value instanceof long[] && raw == int[].class) {
            long[] numbers = (long[]) value;
            int[] row = new int[numbers.length];
            for (int i = 0; i < row.length; i++) row[i] = (int) numbers[i];
            return row;
        }
        List<Object> items = Json.list(value);
        if (!kind.equals("array")) return Nodes.of(raw, kind).build(items);
        if (raw == char[].class) {
            char[] row = new char[items.size()];
            for (int i = 0; i < row.length; i++) row[i] = ((String) items.get(i)).charAt(0);
            return row;
        }
        Map<String, Object> inner = Json.map(wanted.get("element"));
        Type element = element(declared, 0);
        for (int i = 0; i < items.size(); i++) items.set(i, build(items.get(i), inner, element));
        if (raw.isAssignableFrom(ArrayList.class)) return items;
        if (!raw.isArray()) return new LinkedList<>(items);
        Object array = Array.newInstance(erased(element), items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    private static Object scalar(Object value, String kind, Class<?> raw) {
        if (raw == Object.class) raw = SCALARS.get(kind).get(0);
        if (raw == int.class || raw == Integer.class) return ((Number) value).intValue();
        if (raw == double.class || raw == Double.class) return ((Number) value).doubleValue();
        if (raw == char.class || raw == Character.class) return ((String) value).charAt(0);
        if (raw == char[].class) return ((String) value).toCharArray();
        if (raw == BigInteger.class) return new BigInteger(value.toString());
        return value;
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(element(type, 0)), 0).getClass();
        }
        return Object.class;
    }

    /** An array of `T extends Comparable<T>` must be a Comparable[]. */
    private static Class<?> erased(Type type) {
        if (type instanceof TypeVariable) return erased(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof GenericArrayType) return Array.newInstance(erased(element(type, 0)), 0).getClass();
        return raw(type);
    }

    /** Of an array; or else the type argument at that place. */
    static Type element(Type type, int place) {
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        if (type instanceof ParameterizedType) {
            Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
            return place < arguments.length ? arguments[place] : Object.class;
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }
}
