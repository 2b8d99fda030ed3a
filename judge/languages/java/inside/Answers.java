package judge.harness;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** From what a submission gave to JSON. The judge decides whether it is of the right type. */
final class Answers {
    private static final int DEEPEST = 100;
    /** A longer bigint is written as a string. */
    private static final int MOST_DIGITS = 4000;

    static void write(Object value, Map<String, Object> wanted, StringBuilder out, int depth)
            throws ReflectiveOperationException {
        if (depth > DEEPEST) throw Refusal.invalid("a value that contains itself, or nests too deep");
        String kind = wanted == null ? "" : (String) wanted.get("kind");
        Map<String, Object> inner = wanted == null ? null : Json.map(wanted.get("element"));
        if (value != null && Structures.includes(kind) && Structures.write(value, wanted, out, depth)) return;
        if (kind.endsWith("Node")) {
            Nodes.write(value, kind, out);
        } else if (kind.equals("bigint") && value instanceof CharSequence) {
            throw Refusal.invalid("a String where a BigInteger belongs");
        } else if (kind.equals("bigint") && value instanceof BigInteger) {
            String digits = value.toString();
            boolean isLong = digits.length() - (digits.charAt(0) == '-' ? 1 : 0) > MOST_DIGITS;
            out.append(isLong ? '"' + digits + '"' : digits);
        } else if (value == null || value instanceof Boolean || isWhole(value)) {
            out.append(value);
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (!Double.isFinite(number)) throw Refusal.invalid(value.toString());
            out.append(number);
        } else if (value instanceof CharSequence || value instanceof Character) {
            Json.quote(value.toString(), out);
        } else if (value instanceof char[]) {
            out.append('[');
            for (char letter : (char[]) value) {
                if (letter >= '0' && letter <= 'Z') out.append('"').append(letter).append("\",");
                else Json.quote(String.valueOf(letter), out).append(',');
            }
            close(out);
        } else if (value instanceof int[]) {
            out.append('[');
            for (int number : (int[]) value) out.append(number).append(',');
            close(out);
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), inner, out, depth + 1);
                out.append(',');
            }
            close(out);
        } else if (value instanceof Collection && !(value instanceof Set)) {
            out.append('[');
            for (Object item : (Collection<?>) value) {
                write(item, inner, out, depth + 1);
                out.append(',');
            }
            close(out);
        } else {
            throw Refusal.invalid("a value of type " + Submission.simpleName(value.getClass().getName()));
        }
    }

    /** Ends a list in which every item has a comma after it. */
    static void close(StringBuilder out) {
        if (out.charAt(out.length() - 1) == ',') out.setLength(out.length() - 1);
        out.append(']');
    }

    private static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short
                || value instanceof Byte || value.getClass() == BigInteger.class;
    }
}
