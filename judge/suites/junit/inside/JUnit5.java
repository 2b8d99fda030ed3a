package judge.harness;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.util.ReflectionUtils;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** A template, such as a parameterized test, has instances. A factory counts as one test. */
final class JUnit5 implements Driver {
    private static final String INSTANCE = "/[test-template-invocation:#";

    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    private static LauncherDiscoveryRequest request(List<? extends DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
    }

    private TestPlan discover(List<Class<?>> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> each : classes) selectors.add(DiscoverySelectors.selectClass(each));
        return launcher.discover(request(selectors));
    }

    /** Those that stand for a method, in the order in which they run. */
    private static List<TestIdentifier> methods(TestPlan plan, Set<TestIdentifier> nodes) {
        List<TestIdentifier> methods = new ArrayList<>();
        for (TestIdentifier node : nodes) {
            if (node.getSource().orElse(null) instanceof MethodSource) methods.add(node);
            else methods.addAll(methods(plan, plan.getChildren(node)));
        }
        return methods;
    }

    /** Overloads are told apart by their parameters. */
    private static Map<String, String> keys(List<TestIdentifier> methods) {
        Map<String, String> keys = new HashMap<>();
        for (TestIdentifier node : methods) {
            MethodSource source = (MethodSource) node.getSource().get();
            String key = source.getClassName() + "#" + source.getMethodName();
            if (keys.containsValue(key)) key += "(" + source.getMethodParameterTypes() + ")";
            keys.put(node.getUniqueId(), key);
        }
        return keys;
    }

    /** The instances are known only by running them. The judge has emptied the tests' bodies. */
    @Override
    public void list(List<Class<?>> classes, Listing listing) throws Exception {
        TestPlan plan = discover(classes);
        List<TestIdentifier> methods = methods(plan, plan.getRoots());
        List<TestIdentifier> instances = new ArrayList<>();
        Set<String> skipped = new HashSet<>(), failed = new HashSet<>();
        launcher.execute(plan, new TestExecutionListener() {
            @Override
            public void dynamicTestRegistered(TestIdentifier node) {
                if (node.getUniqueId().contains(INSTANCE)) instances.add(node);
            }

            @Override
            public void executionSkipped(TestIdentifier node, String reason) {
                skipped.add(node.getUniqueId());
            }

            @Override
            public void executionFinished(TestIdentifier node, TestExecutionResult result) {
                if (result.getThrowable().isPresent()) failed.add(node.getUniqueId());
            }
        });
        Map<String, String> keys = keys(methods);
        for (TestIdentifier node : methods) {
            String id = node.getUniqueId(), title = node.getDisplayName();
            MethodSource source = (MethodSource) node.getSource().get();
            if (title.startsWith(source.getMethodName() + "(")) title = "";
            List<Annotation> annotations = List.of(method(source).getAnnotations());
            int count = 0;
            for (TestIdentifier each : failed.contains(id) ? List.<TestIdentifier>of() : instances) {
                if (!each.getUniqueId().startsWith(id + INSTANCE)) continue;
                String shown = each.getDisplayName().replaceFirst("^\\[\\d+] ", "");
                shown = title.isEmpty() ? shown : title + ": " + shown;
                listing.add(keys.get(id) + "#" + count++, shown, annotations, false);
            }
            boolean isLeftOut = skipped.stream().anyMatch(id::startsWith);
            if (count == 0) listing.add(keys.get(id), title, annotations, isLeftOut);
        }
    }

    private static Method method(MethodSource source) {
        Class<?> type = ReflectionUtils.tryToLoadClass(source.getClassName()).toOptional().get();
        String parameters = source.getMethodParameterTypes();
        return ReflectionUtils.findMethod(type, source.getMethodName(), parameters).get();
    }

    @Override
    public void run(List<Class<?>> classes, List<String> wanted, TestRunner runner) {
        TestPlan plan = discover(classes);
        List<TestIdentifier> methods = methods(plan, plan.getRoots());
        Map<String, String> methodKeys = keys(methods), keys = new HashMap<>();
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (TestIdentifier node : methods) {
            String own = methodKeys.get(node.getUniqueId());
            for (String key : wanted) {
                if (!key.equals(own) && !key.startsWith(own + "#")) continue;
                String id = node.getUniqueId();
                if (!key.equals(own)) {
                    id += INSTANCE + (Integer.parseInt(key.substring(own.length() + 1)) + 1) + "]";
                }
                keys.put(id, key);
                selectors.add(DiscoverySelectors.selectUniqueId(id));
            }
        }
        if (selectors.isEmpty()) return;
        launcher.execute(request(selectors), new Listener(keys, methodKeys, runner));
    }

    private static final class Listener implements TestExecutionListener {
        private final Map<String, String> keys, methodKeys;
        private final TestRunner runner;
        private Throwable innerError;

        Listener(Map<String, String> keys, Map<String, String> methodKeys, TestRunner runner) {
            this.keys = keys;
            this.methodKeys = methodKeys;
            this.runner = runner;
        }

        @Override
        public void executionSkipped(TestIdentifier node, String reason) {
            executionFinished(node, TestExecutionResult.aborted(new TestAbortedException(reason)));
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable error = result.getThrowable().orElse(null);
            String id = node.getUniqueId();
            if (keys.containsKey(id)) {
                error = innerError == null ? error : innerError;
                innerError = null;
                runner.finished(keys.get(id), error);
            } else if (error == null) {
                return;
            } else if (methodKeys.containsKey(id)) {
                runner.containerFailed(methodKeys.get(id), error);
            } else if (keys.keySet().stream().anyMatch(id::startsWith)) {
                innerError = innerError == null ? error : innerError;
            } else if (node.getSource().orElse(null) instanceof ClassSource) {
                runner.containerFailed(((ClassSource) node.getSource().get()).getClassName(), error);
            }
        }
    }
}
