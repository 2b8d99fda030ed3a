package judge.harness;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the judge's JSON, which is well formed, as Map, List, String, Long, BigInteger, Double and
 * Boolean. A list of Longs is a long[] until `list` is asked for it, as that takes a third of the heap.
 */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        return new Json(text).value();
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> map(Object value) {
        return (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    static List<Object> list(Object value) {
        if (!(value instanceof long[])) return (List<Object>) value;
        List<Object> items = new ArrayList<>(((long[]) value).length);
        for (long number : (long[]) value) items.add(number);
        return items;
    }

    static StringBuilder quote(CharSequence value, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < value.length(); i++) {
            char letter = value.charAt(i);
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
                out.append(letter);
            } else {
                out.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
        }
        return out.append('"');
    }

    /** For a message, in which half of a surrogate pair would spoil the whole reply. */
    static StringBuilder quoteMessage(String value, StringBuilder out) {
        var utf8 = java.nio.charset.StandardCharsets.UTF_8;
        String start = value.substring(0, Math.min(value.length(), 20_000));
        return quote(new String(start.getBytes(utf8), utf8), out);
    }

    private char peek() {
        while (" ,:".indexOf(text.charAt(at)) >= 0) at++;
        return text.charAt(at);
    }

    private Object value() {
        switch (peek()) {
            case '"':
                return string();
            case '[':
                return array();
            case '{':
                Map<String, Object> fields = new LinkedHashMap<>();
                for (at++; peek() != '}'; ) fields.put(string(), value());
                at++;
                return fields;
            case 't':
                at += 4;
                return true;
            case 'f':
                at += 5;
                return false;
            case 'n':
                at += 4;
                return null;
            default:
                return number();
        }
    }

    private Object array() {
        at++;
        long[] numbers = new long[4];
        int count = 0;
        List<Object> items = null;
        while (peek() != ']') {
            if (items == null) {
                if (count == numbers.length) numbers = Arrays.copyOf(numbers, 2 * count);
                int before = count;
                if ((count = shortIntegers(numbers, count)) > before) continue;
            }
            Object item = value();
            if (items == null && item instanceof Long) {
                numbers[count++] = (Long) item;
                continue;
            }
            if (items == null) items = list(Arrays.copyOf(numbers, count));
            items.add(item);
        }
        at++;
        return items == null ? Arrays.copyOf(numbers, count) : items;
    }

    /** Reads some, if they come next, and gives the new count. It returns often, to be compiled soon. */
    private int shortIntegers(long[] numbers, int count) {
        for (int last = Math.min(numbers.length, count + 32); count < last; count++) {
            int first = text.charAt(at) == '-' ? at + 1 : at, end = first;
            long size = 0;
            char next;
            while ((next = text.charAt(end)) >= '0' && next <= '9') {
                size = size * 10 + (next - '0');
                end++;
            }
            if (end == first || end - first > 18 || (next != ',' && next != ']')) break;
            numbers[count] = first > at ? -size : size;
            at = next == ',' ? end + 1 : end;
        }
        return count;
    }

    private Object number() {
        int start = at;
        boolean whole = true;
        for (char letter; ",]} ".indexOf(letter = text.charAt(at)) < 0; at++) {
            whole &= letter == '-' || letter >= '0' && letter <= '9';
        }
        try {
            if (whole) return Long.parseLong(text, start, at, 10);
        } catch (NumberFormatException tooLarge) {
            return new BigInteger(text.substring(start, at));
        }
        return Double.parseDouble(text.substring(start, at));
    }

    private static final String[] ONE_LETTER = new String[128];

    private String string() {
        char first = text.charAt(++at);
        if (first < 128 && first != '\\' && first != '"' && text.charAt(at + 1) == '"') {
            at += 2;
            if (ONE_LETTER[first] == null) ONE_LETTER[first] = String.valueOf(first);
            return ONE_LETTER[first];
        }
        StringBuilder out = new StringBuilder();
        for (char letter; (letter = text.charAt(at++)) != '"'; out.append(letter)) {
            if (letter != '\\') continue;
            letter = text.charAt(at++);
            int known = "bfnrt".indexOf(letter);
            if (known >= 0) letter = "\b\f\n\r\t".charAt(known);
            else if (letter == 'u') letter = (char) Integer.parseInt(text, at, at += 4, 16);
        }
        return out.toString();
    }
}
