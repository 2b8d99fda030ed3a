package judge.harness;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Describes an exception for the judge, by the submission's own frames. */
final class Reports {
    private static final String STAGED_NAME = "submission\\.(java|kt)";
    private static final int FRAMES_KEPT = 40;

    private final Set<String> classes;
    private final String file;

    Reports(Set<String> classes, String file) {
        this.classes = classes;
        this.file = file;
    }

    StringBuilder describe(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException
                        || error instanceof ExceptionInInitializerError
                        || error.getCause() instanceof OutOfMemoryError)) {
            error = error.getCause();
        }
        StringBuilder out = new StringBuilder(error instanceof OutOfMemoryError ? "memory" : "error");
        String message = error.getMessage() == null ? "" : error.getMessage();
        if (error instanceof StackOverflowError) {
            message = "does the recursion always reach a base case?";
        }
        String kind = Submission.simpleName(error.getClass().getName());
        Json.quoteMessage(kind, out.append(" {\"kind\":"));
        Json.quoteMessage(message.replace("judge.given.", ""), out.append(",\"message\":"));
        return frames(error.getStackTrace(), out.append(','));
    }

    StringBuilder whereabouts(StackTraceElement[] trace) {
        return frames(trace, new StringBuilder("error {"));
    }

    private StringBuilder frames(StackTraceElement[] trace, StringBuilder out) {
        List<String> frames = new ArrayList<>();
        for (int at = 0, end; at < trace.length && frames.size() < FRAMES_KEPT; at = end) {
            StackTraceElement frame = trace[at];
            for (end = at; end < trace.length && trace[end].equals(frame); ) end++;
            String name = frame.getFileName();
            if (name == null || !classes.contains(frame.getClassName())) continue;
            StringBuilder text = Json.quote(name.matches(STAGED_NAME) ? file : name, new StringBuilder());
            Json.quote(frame.getMethodName(), text.append("," + frame.getLineNumber() + ","));
            frames.add(0, "[" + text + "," + (end - at) + "]");
        }
        return out.append("\"frames\":[").append(String.join(",", frames)).append("]}");
    }
}
