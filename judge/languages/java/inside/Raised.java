package judge.harness;

import java.util.ArrayList;
import java.util.List;

/** An exception as an answer. */
final class Raised {
    /** In one run of calls. More could take a right answer over the limit on output. */
    private static final int MOST_DETAILS = 100;
    /** By the case that is running. */
    static int count;

    /**
     * Writes the start of a reply, if the exception is one that `raises` lists.
     * That is a list of a name with the classes that count as it.
     */
    static boolean write(Throwable error, Object raises, StringBuilder out) {
        List<String> names = new ArrayList<>(List.of("=" + error.getClass().getSimpleName()));
        for (Class<?> each = error.getClass(); each != null; each = each.getSuperclass()) {
            names.add(each.getSimpleName());
        }
        List<String> fitting = new ArrayList<>();
        for (String name : names) {
            for (Object each : raises == null ? List.of() : Json.list(raises)) {
                List<Object> entry = Json.list(each);
                if (Json.list(entry.get(1)).contains(name)) fitting.add("\"" + entry.get(0) + "\"");
            }
        }
        if (fitting.isEmpty()) return false;
        out.append("{\"raises\":").append(fitting.get(0));
        out.append(",\"also\":[").append(String.join(",", fitting.subList(1, fitting.size()))).append(']');
        if (count++ < MOST_DETAILS) Json.quoteMessage(detail(error), out.append(",\"detail\":"));
        return true;
    }

    private static String detail(Throwable error) {
        String text = error.getClass().getSimpleName();
        if (error.getMessage() != null) text += ": " + error.getMessage();
        text = text.substring(0, Math.min(text.length(), 200));
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null) return text + ", on line " + frame.getLineNumber();
        }
        return text;
    }
}
