package judge.harness;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Calls what a signature names among a submission's classes. */
final class Caller {
    private final Map<String, Object> signature;
    private final String className;
    private final List<Object> constructorParams;
    private final Map<Object, Map<String, Object>> methods = new LinkedHashMap<>();
    private final Map<String, Object> first;
    private final boolean isSeveral;

    Caller(Map<String, Object> signature) {
        this.signature = signature;
        className = (String) signature.get("class_name");
        constructorParams = Json.list(signature.get("constructor"));
        for (Object each : Json.list(signature.get("methods"))) {
            methods.put(Json.map(each).get("name"), Json.map(each));
        }
        first = methods.values().iterator().next();
        isSeveral = Boolean.TRUE.equals(signature.get("several"));
        Structures.isStrict = Boolean.TRUE.equals(signature.get("strict"));
    }

    /** Of several functions, any but the last may be missing. */
    void check(Submission submission, StringBuilder out) throws ReflectiveOperationException {
        List<String> missing = new ArrayList<>();
        Refusal earliest = null;
        for (Map<String, Object> wanted : methods.values()) {
            try {
                Class<?> owner = owner(submission, wanted);
                boolean isStatic = Modifier.isStatic(Members.find(owner, wanted).getModifiers());
                if (constructorParams == null && !isStatic) Members.constructor(owner, List.of());
            } catch (Refusal refusal) {
                if (earliest == null) earliest = refusal;
                if (!isSeveral || missing.size() + 1 == methods.size()) throw earliest;
                StringBuilder report = new StringBuilder("{\"kind\":\"missing\",\"message\":");
                missing.add(Json.quoteMessage(refusal.getMessage(), report) + "}");
            }
        }
        Class<?> owner = owner(submission, first);
        if (constructorParams != null) Members.constructor(owner, constructorParams);
        List<Object> letters = Json.list(signature.get("letters"));
        if (letters != null && !letters.isEmpty() && owner.getTypeParameters().length != letters.size()) {
            String generic = className + letters.toString().replace('[', '<').replace(']', '>');
            throw Refusal.missing("expected a generic class; declare it as class " + generic);
        }
        out.append('[').append(String.join(",", missing)).append(']');
    }

    /** `request` is the arguments, or the first of the stages that stages.py describes. */
    void answer(Submission submission, String request, StringBuilder out)
            throws ReflectiveOperationException, IOException {
        boolean inStages = request.startsWith("stages");
        Raised.count = 0;
        if (constructorParams != null) {
            answerCalls(submission, request, inStages, out);
            return;
        }
        // Which of several is meant comes with the arguments.
        List<Object> args = isSeveral ? parsed(request, inStages) : null;
        Map<String, Object> wanted = isSeveral ? methods.get(args.remove(0)) : first;
        Class<?> owner = owner(submission, wanted);
        submission.begin(owner);
        Member method = Members.find(owner, wanted);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Object target = isStatic ? null : Members.constructor(owner, List.of()).newInstance();
        if (args == null) args = parsed(request, inStages);
        Object[] arguments = arguments(method, wanted.get("params"), args);
        if (inStages) Channel.nextStage();
        call(target, method, arguments, wanted, inStages, out);
    }

    private void answerCalls(Submission submission, String request, boolean inStages, StringBuilder out)
            throws ReflectiveOperationException, IOException {
        Class<?> owner = owner(submission, first);
        submission.begin(owner);
        List<Object> args = parsed(request, inStages);
        Constructor<?> constructor = Members.constructor(owner, constructorParams);
        Object[] given = arguments(constructor, constructorParams, args);
        if (inStages) Channel.nextStage();
        Object target;
        try {
            target = constructor.newInstance(given);
        } catch (InvocationTargetException error) {
            if (!Raised.write(error.getCause(), signature.get("raises"), out)) throw error;
            out.append('}');
            return;
        }
        Map<Object, Member> found = new HashMap<>();
        for (var each : methods.entrySet()) found.put(each.getKey(), Members.find(owner, each.getValue()));
        out.append('[');
        for (Object each : Json.list(args.get(args.size() - 1))) {
            List<Object> call = Json.list(each);
            Object name = call.remove(0);
            Object[] arguments = arguments(found.get(name), methods.get(name).get("params"), call);
            call(target, found.get(name), arguments, methods.get(name), false, out);
            out.append(',');
        }
        Answers.close(out);
        if (inStages) Channel.nextStage();
    }

    private void call(
            Object target, Member member, Object[] arguments, Map<String, Object> wanted, boolean inStages, StringBuilder out)
            throws ReflectiveOperationException, IOException {
        boolean prints = Boolean.TRUE.equals(wanted.get("prints"));
        boolean isOpen = Boolean.TRUE.equals(wanted.get("wraps"));
        if (prints) Tap.OUT.start((Long) signature.get("output"));
        String printed;
        try {
            Object result = invoke(target, member, arguments);
            printed = stopped(prints);
            if (inStages) Channel.nextStage();
            write(result, arguments, wanted, isOpen ? out.append("{\"returns\":") : out);
        } catch (InvocationTargetException error) {
            if (!Raised.write(error.getCause(), wanted.get("raises"), out)) {
                Tap.OUT.letOut();
                throw error;
            }
            printed = stopped(prints);
            isOpen = true;
        }
        if (prints) Json.quote(printed, out.append(",\"prints\":"));
        if (isOpen) out.append('}');
    }

    private static String stopped(boolean prints) {
        if (prints) System.out.flush();
        return Tap.OUT.stop();
    }

    private static Object invoke(Object target, Member member, Object[] arguments)
            throws ReflectiveOperationException {
        if (member instanceof Method) return ((Method) member).invoke(target, arguments);
        if (arguments.length > 0) ((Field) member).set(target, arguments[0]);
        return ((Field) member).get(target);
    }

    private static void write(Object result, Object[] arguments, Map<String, Object> wanted, StringBuilder out)
            throws ReflectiveOperationException {
        List<Object> params = Json.list(wanted.get("params"));
        Map<String, Object> type = Json.map(wanted.get("returns"));
        if (Members.isVoid(wanted)) result = null;
        for (int i = 0; i < arguments.length; i++) {
            if (Json.map(params.get(i)).get("name").equals(wanted.get("changes"))) {
                result = arguments[i];
                type = Members.typeOf(params.get(i));
            }
        }
        Answers.write(result, type, out, 0);
    }

    private static List<Object> parsed(String request, boolean inStages) throws IOException {
        return Json.list(Json.parse(inStages ? Channel.nextStage() : request));
    }

    private static Object[] arguments(Member callee, Object params, List<Object> args)
            throws ReflectiveOperationException {
        Type[] declared = callee instanceof Field
                ? new Type[] {((Field) callee).getGenericType()}
                : ((Executable) callee).getGenericParameterTypes();
        List<Object> wanted = Json.list(params);
        Object[] arguments = new Object[wanted.size()];
        for (int i = 0; i < arguments.length; i++) {
            // The parsed form is let go, so that it does not count against the submission.
            arguments[i] = Arguments.build(args.set(i, null), Members.typeOf(wanted.get(i)), declared[i]);
        }
        return arguments;
    }

    private Class<?> owner(Submission submission, Map<String, Object> wanted) throws ClassNotFoundException {
        List<Class<?>> classes = submission.classes(className);
        Object name = wanted.get("name");
        for (Class<?> each : className == null ? classes : List.<Class<?>>of()) {
            for (Method method : each.getDeclaredMethods()) {
                if (method.getName().equals(name) && !each.isInterface()) return each;
            }
        }
        if (!classes.isEmpty()) return classes.get(0);
        TreeSet<String> names = new TreeSet<>();
        for (Class<?> each : submission.classes(null)) names.add(each.getSimpleName());
        String which = className == null ? "with the method " + name : "named " + className;
        throw Refusal.missing("expected a class " + which + ", but found " + Members.listed(names));
    }
}
