package judge.harness;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Finds what a signature names among a submission's classes, and calls it. */
final class Caller {
    private final String className;
    private final Object changes;
    private final List<Object> constructorParams;
    private final List<Object> methods;

    Caller(Map<String, Object> signature) {
        className = (String) signature.get("class_name");
        changes = signature.get("changes");
        constructorParams = Json.list(signature.get("constructor"));
        methods = Json.list(signature.get("methods"));
    }

    void check(Submission submission, StringBuilder out) throws ReflectiveOperationException {
        Class<?> owner = owner(submission);
        Method first = method(owner, Json.map(methods.get(0)));
        for (Object each : methods) method(owner, Json.map(each));
        if (constructorParams != null) constructor(owner, constructorParams);
        else if (!Modifier.isStatic(first.getModifiers())) constructor(owner, List.of());
        out.append("null");
    }

    /** `request` is the arguments, or the first of the stages that stages.py describes. */
    void answer(Submission submission, String request, StringBuilder out)
            throws ReflectiveOperationException, IOException {
        boolean inStages = request.startsWith("stages");
        Class<?> owner = owner(submission);
        submission.begin(owner);
        if (constructorParams == null) {
            Map<String, Object> wanted = Json.map(methods.get(0));
            Method method = method(owner, wanted);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            Object target = isStatic ? null : constructor(owner, List.of()).newInstance();
            List<Object> args = Json.list(Json.parse(inStages ? Channel.nextStage() : request));
            Object[] arguments = arguments(method, Json.list(wanted.get("params")), args);
            if (inStages) Channel.nextStage();
            Object result = method.invoke(target, arguments);
            if (inStages) Channel.nextStage();
            write(result, arguments, wanted, out);
            return;
        }
        List<Object> args = Json.list(Json.parse(inStages ? Channel.nextStage() : request));
        Constructor<?> constructor = constructor(owner, constructorParams);
        Object[] first = arguments(constructor, constructorParams, args);
        if (inStages) Channel.nextStage();
        Object target = constructor.newInstance(first);
        Map<Object, Method> found = new HashMap<>();
        Map<Object, Map<String, Object>> specs = new HashMap<>();
        for (Object each : methods) {
            Map<String, Object> wanted = Json.map(each);
            specs.put(wanted.get("name"), wanted);
            found.put(wanted.get("name"), method(owner, wanted));
        }
        String separator = "";
        out.append('[');
        for (Object each : Json.list(args.get(args.size() - 1))) {
            List<Object> call = Json.list(each);
            Object name = call.remove(0);
            Object[] arguments = arguments(found.get(name), Json.list(specs.get(name).get("params")), call);
            write(found.get(name).invoke(target, arguments), arguments, specs.get(name), out.append(separator));
            separator = ",";
        }
        out.append(']');
        if (inStages) Channel.nextStage();
    }

    private void write(Object result, Object[] arguments, Map<String, Object> wanted, StringBuilder out)
            throws ReflectiveOperationException {
        List<Object> params = Json.list(wanted.get("params"));
        Map<String, Object> type = Json.map(wanted.get("returns"));
        if (isVoid(wanted)) result = null;
        for (int i = 0; i < arguments.length; i++) {
            if (Json.map(params.get(i)).get("name").equals(changes)) {
                result = arguments[i];
                type = typeOf(params.get(i));
            }
        }
        Answers.write(result, type, out, 0);
    }

    private static Object[] arguments(Executable callee, List<Object> params, List<Object> args)
            throws ReflectiveOperationException {
        Type[] declared = callee.getGenericParameterTypes();
        Object[] arguments = new Object[declared.length];
        for (int i = 0; i < arguments.length; i++) {
            // The parsed form is let go, so that it does not count against the submission.
            arguments[i] = Arguments.build(args.set(i, null), typeOf(params.get(i)), declared[i]);
        }
        return arguments;
    }

    private Class<?> owner(Submission submission) throws ClassNotFoundException {
        List<Class<?>> classes = submission.classes(className);
        Object name = Json.map(methods.get(0)).get("name");
        for (Class<?> each : className == null ? classes : List.<Class<?>>of()) {
            for (Method method : each.getDeclaredMethods()) {
                if (method.getName().equals(name) && !each.isInterface()) return each;
            }
        }
        if (!classes.isEmpty()) return classes.get(0);
        TreeSet<String> names = new TreeSet<>();
        for (Class<?> each : submission.classes(null)) names.add(each.getSimpleName());
        String wanted = className == null ? "with the method " + name : "named " + className;
        throw Refusal.missing("expected a class " + wanted + ", but found " + listed(names));
    }

    private Method method(Class<?> owner, Map<String, Object> wanted) {
        List<Method> all = new ArrayList<>();
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            if (!(each.getClassLoader() instanceof Submission)) break;
            all.addAll(List.of(each.getDeclaredMethods()));
        }
        List<Method> candidates = new ArrayList<>();
        for (Method method : all) {
            boolean answers = isVoid(wanted) || method.getReturnType() != void.class;
            if (answers && method.getName().equals(wanted.get("name"))) candidates.add(method);
        }
        Method best = closest(candidates, Json.list(wanted.get("params")));
        if (best != null) return best;
        TreeSet<String> found = new TreeSet<>();
        for (Method method : all) {
            String head = shown(method.getGenericReturnType()) + " " + method.getName();
            if (!method.isSynthetic()) found.add(head + shown(method));
        }
        throw Refusal.missing(
                "expected class " + owner.getSimpleName() + " to have the method "
                        + wanted.get("declaration") + ", but found " + listed(found));
    }

    private Constructor<?> constructor(Class<?> owner, List<Object> params) {
        List<Constructor<?>> all = List.of(owner.getDeclaredConstructors());
        Constructor<?> best = closest(all, params);
        if (best != null) return best;
        List<String> wanted = new ArrayList<>();
        for (Object param : params) wanted.add((String) Json.map(param).get("declaration"));
        TreeSet<String> found = new TreeSet<>();
        for (Constructor<?> each : all) found.add(owner.getSimpleName() + shown(each));
        throw Refusal.missing(
                "expected the constructor " + owner.getSimpleName() + "("
                        + String.join(", ", wanted) + "), but found " + listed(found));
    }

    private static <T extends Executable> T closest(List<T> candidates, List<Object> params) {
        T best = null;
        int least = Arguments.UNFIT;
        for (T each : candidates) {
            Type[] declared = each.getGenericParameterTypes();
            if (declared.length != params.size() || each.isSynthetic()) continue;
            int distance = 0;
            for (int i = 0; i < declared.length; i++) {
                distance += Arguments.distance(typeOf(params.get(i)), declared[i]);
            }
            if (distance < least) {
                least = distance;
                best = each;
            }
        }
        if (best != null) best.setAccessible(true);
        return best;
    }

    private static Map<String, Object> typeOf(Object param) {
        return Json.map(Json.map(param).get("type"));
    }

    private static boolean isVoid(Map<String, Object> method) {
        return Json.map(method.get("returns")).get("kind").equals("void");
    }

    private static String shown(Type type) {
        return type.getTypeName().replaceAll("[\\w.]+[.$]", "");
    }

    private static String shown(Executable callee) {
        List<String> names = new ArrayList<>();
        for (Type type : callee.getGenericParameterTypes()) names.add(shown(type));
        return "(" + String.join(", ", names) + ")";
    }

    private static String listed(TreeSet<String> names) {
        names.remove("");
        return names.isEmpty() ? "none" : String.join(", ", names);
    }
}
