package judge.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * JUnit runs the tests in one go, as it would anywhere. After each, its thread is held here until
 * the judge has had that result and asked for the next. suites/running.py gives the replies.
 */
public final class TestRunner implements Runnable {
    private static final long STACK = 16 << 20;

    /** Let go when memory runs out, so that there is room to say so. */
    private static byte[] reserve = new byte[1 << 18];

    private final Map<String, Object> setup;
    private final Map<String, byte[]> code = new LinkedHashMap<>();
    private final Map<String, String> results = new HashMap<>();
    private final Map<String, Throwable> classFailures = new HashMap<>();
    private final Reports reports;
    private String wanted;
    private int threads;

    public static void main(String[] arguments) throws Exception {
        TestRunner runner = new TestRunner(Json.map(Json.parse(Channel.request())));
        Thread worker = new Thread(null, runner, "main", STACK);
        Signal.handle(new Signal("USR1"), signal -> {
            Channel.reply(runner.reports.whereabouts(worker.getStackTrace()));
            Runtime.getRuntime().halt(1);
        });
        // The judge must see that it was ended from outside, and not take it for an exit.
        Signal.handle(new Signal("TERM"), SignalHandler.SIG_DFL);
        worker.start();
        worker.join();
    }

    private TestRunner(Map<String, Object> setup) {
        this.setup = setup;
        for (var each : Json.map(setup.get("classes")).entrySet()) {
            code.put(each.getKey(), Base64.getDecoder().decode((String) each.getValue()));
        }
        reports = new Reports(code.keySet(), (String) setup.get("file"));
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = new Submission(code);
            Thread.currentThread().setContextClassLoader(loader);
            List<Driver> drivers = new ArrayList<>();
            for (String name : strings("drivers")) {
                var made = Class.forName("judge.harness." + name).getDeclaredConstructor();
                drivers.add((Driver) made.newInstance());
            }
            Channel.reply(new StringBuilder("ok null"));
            awaitRequest();
            List<Class<?>> classes = new ArrayList<>();
            for (String name : strings("test_classes")) classes.add(loader.loadClass(name));
            if (wanted == null) {
                Listing listing = new Listing();
                for (Driver driver : drivers) driver.list(classes, listing);
                Channel.reply(listing.reply());
                return;
            }
            threads = Thread.activeCount();
            for (Driver driver : drivers) driver.run(classes, strings("keys"), this);
            while (true) finished(wanted, failureAbove(wanted));
        } catch (Throwable error) {
            reserve = null;
            Channel.reply(reports.describe(error));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private List<String> strings(String field) {
        List<String> strings = new ArrayList<>();
        for (Object each : Json.list(setup.get(field))) strings.add((String) each);
        return strings;
    }

    private void awaitRequest() {
        try {
            Object test = Json.map(Json.parse(Channel.request())).get("test");
            if (test == null) return;
            Object instance = Json.map(test).get("instance");
            wanted = Json.map(test).get("function") + (instance == null ? "" : "#" + instance);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Of a class's own set-up, or of a method's parameters. Its tests may not have run. */
    synchronized void containerFailed(String key, Throwable error) {
        classFailures.putIfAbsent(key, error);
        while (isUnder(wanted, key)) finished(wanted, error);
    }

    private static boolean isUnder(String key, String container) {
        return key.startsWith(container + "#") || key.startsWith(container + "$");
    }

    private Throwable failureAbove(String key) {
        for (var each : classFailures.entrySet()) {
            if (isUnder(key, each.getKey())) return each.getValue();
        }
        return new IllegalStateException("this test was not found with your code");
    }

    /** `error` is null if the test passed. */
    synchronized void finished(String key, Throwable error) {
        results.putIfAbsent(key, describe(error));
        while (results.containsKey(wanted)) {
            System.out.flush();
            Thread.interrupted();
            StringBuilder reply = new StringBuilder("ok {\"secret\":");
            Json.quote((String) setup.get("secret"), reply);
            Channel.reply(reply.append(',').append(results.remove(wanted)).append('}'));
            awaitRequest();
        }
    }

    private String describe(Throwable error) {
        Class<?> caught = Watch.caught;
        Missing missing = Missing.last;
        Watch.caught = null;
        Missing.last = null;
        if (caught != null) {
            String message = "a " + caught.getSimpleName() + " of yours is equal to anything;";
            return "\"trick\":\"equal\"," + said("failed", message + " correct its equals");
        }
        if (missing != null) return said("error", missing.getMessage());
        if (error == null) return "\"status\":\"passed\"";
        if (error instanceof OutOfMemoryError) reserve = null;
        // A class that failed to initialise stays broken, and would no longer say why.
        boolean isSpoiled = Thread.activeCount() > threads || error instanceof LinkageError;
        String[] report = reports.describe(error).toString().split(" ", 2);
        String status = report[0].equals("memory") ? "memory" : statusOf(error);
        return "\"is_spoiled\":" + (isSpoiled || reserve == null)
                + ",\"status\":\"" + status + "\",\"report\":" + report[1];
    }

    private static String statusOf(Throwable error) {
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            switch (type.getSimpleName()) {
                case "AssumptionViolatedException":
                case "TestAbortedException":
                    return "skipped";
                case "TestTimedOutException":
                    return "late";
                case "AssertionError":
                    return "failed";
                default:
                    continue;
            }
        }
        return "error";
    }

    private static String said(String status, String message) {
        StringBuilder text = new StringBuilder("\"status\":\"" + status + "\",");
        return Json.quoteMessage(message, text.append("\"report\":{\"message\":")) + "}";
    }
}
