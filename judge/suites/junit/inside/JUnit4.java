package judge.harness;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.AssumptionViolatedException;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Also runs JUnit 3's TestCase. */
final class JUnit4 implements Driver {
    @Override
    public void list(List<Class<?>> classes, Listing listing) throws Exception {
        for (Class<?> each : classes) {
            if (!hasTests(each)) continue;
            var runner = Request.aClass(each).getRunner();
            if (runner instanceof ErrorReportingRunner) {
                Failure first = new JUnitCore().run(Request.runner(runner)).getFailures().get(0);
                listing.fault(each.getName(), first.getException());
            } else if (!each.isAnnotationPresent(Ignore.class)) {
                list(runner.getDescription(), listing);
            }
        }
    }

    private static void list(Description test, Listing listing) throws Exception {
        for (Description child : test.getChildren()) list(child, listing);
        if (test.getMethodName() == null || !test.isTest()) return;
        listing.add(key(test), "", test.getAnnotations(), test.getAnnotation(Ignore.class) != null);
    }

    private static boolean hasTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) return false;
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (each == junit.framework.TestCase.class) return true;
            for (Method method : each.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) return true;
            }
        }
        return false;
    }

    private static String key(Description test) {
        return test.getClassName() + "#" + test.getMethodName();
    }

    @Override
    public void run(List<Class<?>> classes, List<String> keys, TestRunner runner) {
        for (Class<?> each : classes) {
            String prefix = each.getName() + "#";
            if (!hasTests(each) || keys.stream().noneMatch(key -> key.startsWith(prefix))) continue;
            JUnitCore core = new JUnitCore();
            core.addListener(new Listener(each, keys, runner));
            core.run(Request.aClass(each).filterWith(new Among(keys)));
        }
    }

    private static final class Among extends Filter {
        private final List<String> keys;

        Among(List<String> keys) {
            this.keys = keys;
        }

        @Override
        public boolean shouldRun(Description test) {
            return keys.contains(key(test)) || test.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return "the tests that are wanted";
        }
    }

    private static final class Listener extends RunListener {
        private final Map<String, Throwable> errors = new HashMap<>();
        private final Class<?> type;
        private final List<String> keys;
        private final TestRunner runner;

        Listener(Class<?> type, List<String> keys, TestRunner runner) {
            this.type = type;
            this.keys = keys;
            this.runner = runner;
        }

        @Override
        public void testFailure(Failure failure) {
            String key = key(failure.getDescription());
            if (keys.contains(key)) errors.putIfAbsent(key, failure.getException());
            else runner.containerFailed(type.getName(), failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            testFailure(failure);
        }

        @Override
        public void testIgnored(Description test) {
            runner.finished(key(test), new AssumptionViolatedException("it is ignored"));
        }

        @Override
        public void testFinished(Description test) {
            runner.finished(key(test), errors.get(key(test)));
        }
    }
}
