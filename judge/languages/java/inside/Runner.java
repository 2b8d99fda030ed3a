package judge.harness;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * Takes a submission's classes, and then answers one case after another, or runs its main method
 * once or for each case.
 * The harness has no lambdas, as the first would add a fifth to the JVM's start.
 */
public final class Runner implements Runnable, SignalHandler, Thread.UncaughtExceptionHandler {
    /** Let go when memory runs out, so that there is room to say so. */
    private static byte[] reserve = new byte[1 << 18];

    private final Map<String, Object> setup;
    private final Map<String, byte[]> code = new LinkedHashMap<>();
    private final String[] arguments;
    private final Reports reports;
    private final Thread worker;

    public static void main(String[] arguments) throws IOException {
        if (Rehearsal.IS_ON) Rehearsal.prepareRunner();
        Runner runner = new Runner(Json.map(Json.parse(Channel.request())), arguments);
        Thread.setDefaultUncaughtExceptionHandler(runner);
        Signal.handle(new Signal("USR1"), runner);
        // The judge must see that it was ended from outside, and not take it for an exit.
        Signal.handle(new Signal("TERM"), SignalHandler.SIG_DFL);
        runner.worker.start();
        // Were this thread to end, the JVM would start another at a moment of its own choosing.
        while (runner.worker.isAlive()) {
            try {
                runner.worker.join();
            } catch (InterruptedException ignored) {
                continue;
            }
        }
    }

    private Runner(Map<String, Object> setup, String[] arguments) {
        this.setup = setup;
        this.arguments = arguments;
        for (var each : Json.map(setup.get("classes")).entrySet()) {
            code.put(each.getKey(), Base64.getDecoder().decode((String) each.getValue()));
        }
        reports = new Reports(code.keySet(), (String) setup.get("file"));
        worker = new Thread(null, this, "main", (Long) setup.get("stack"));
    }

    @Override
    public void run() {
        try {
            Channel.reply(new StringBuilder("ok null"));
            if (setup.get("signature") != null) serve(new Caller(Json.map(setup.get("signature"))));
            for (String line; (line = Channel.request()).startsWith("case "); ) {
                SharedRun run = new SharedRun(Base64.getDecoder().decode(line.substring(5).trim()));
                runMain();
                Channel.reply(new StringBuilder(run.end() ? "ok null" : "unsure null"));
            }
            runMain();
        } catch (Throwable error) {
            uncaughtException(worker, error);
        }
    }

    private void serve(Caller caller) throws IOException {
        Submission submission = null;
        while (true) {
            String request = Channel.request();
            System.setOut(new Printer(Tap.OUT));
            System.setErr(new Printer(new FileOutputStream(FileDescriptor.err)));
            StringBuilder reply = new StringBuilder("ok ");
            Submission current = submission == null ? new Submission(code) : submission;
            submission = null;
            try {
                if (request.startsWith("check")) caller.check(current, reply);
                else caller.answer(current, request, reply);
                if (current.isAsNew()) submission = current;
            } catch (Refusal refusal) {
                reply = Json.quoteMessage(refusal.getMessage(), new StringBuilder(refusal.word));
            } catch (Throwable error) {
                reserve = null;
                reply = reports.describe(error);
            }
            System.out.flush();
            Thread.interrupted();
            Channel.reply(reply);
        }
    }

    private void runMain() throws ReflectiveOperationException {
        if (System.getenv("JUDGE_PROMPTS") != null) Prompts.install();
        Method chosen = null, bare = null;
        Submission submission = new Submission(code);
        for (Object name : Json.list(setup.get("mains"))) {
            for (Method method : submission.loadClass((String) name).getDeclaredMethods()) {
                Class<?>[] params = method.getParameterTypes();
                if (!method.getName().equals("main")) continue;
                if (params.length == 0) bare = method;
                if (chosen == null && params.length == 1 && params[0] == String[].class) chosen = method;
            }
        }
        if (chosen == null) chosen = bare;
        if (chosen == null) throw new NoSuchMethodException("public static void main(String[])");
        Object target = null;
        if (!Modifier.isStatic(chosen.getModifiers())) {
            Constructor<?> constructor = chosen.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            target = constructor.newInstance();
        }
        chosen.setAccessible(true);
        chosen.invoke(target, chosen == bare ? new Object[0] : new Object[] {arguments});
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        reserve = null;
        try {
            Channel.reply(reports.describe(error));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** The judge is about to stop the program, and asks where it was. */
    @Override
    public void handle(Signal signal) {
        Channel.reply(reports.whereabouts(worker.getStackTrace()));
        Runtime.getRuntime().halt(1);
    }

    /** Closing it must not silence the cases that follow. */
    private static final class Printer extends PrintStream {
        Printer(OutputStream stream) {
            super(stream, true, StandardCharsets.UTF_8);
        }

        @Override
        public void close() {
            flush();
        }
    }
}
