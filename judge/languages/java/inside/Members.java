package judge.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Finds the methods, properties and constructors that a signature names, or says what is there. */
final class Members {
    /** A Method; or for a property, perhaps a Field. */
    static Member find(Class<?> owner, Map<String, Object> wanted) {
        List<Method> all = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        boolean isProperty = wanted.get("accessors") != null;
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            if (!(each.getClassLoader() instanceof Submission)) break;
            all.addAll(List.of(each.getDeclaredMethods()));
            if (isProperty) fields.addAll(List.of(each.getDeclaredFields()));
        }
        List<Object> names = isProperty ? Json.list(wanted.get("accessors")) : List.of(wanted.get("name"));
        List<Object> params = Json.list(wanted.get("params"));
        Method best = closest(named(all, names, wanted), params);
        if (best != null) return best;
        for (Field field : fields) {
            if (!names.contains(field.getName()) || Modifier.isPrivate(field.getModifiers())) continue;
            boolean isSet = !params.isEmpty();
            if (isSet && Modifier.isFinal(field.getModifiers())) continue;
            if (isSet && Arguments.distance(typeOf(params.get(0)), field.getGenericType()) >= Arguments.UNFIT) continue;
            field.setAccessible(true);
            return field;
        }
        // It may have the method from an interface, or from a class of the library's.
        List<Method> inherited = named(List.of(owner.getMethods()), names, wanted);
        inherited.removeIf(method -> method.getDeclaringClass() == Object.class);
        best = closest(inherited, params);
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

    private static List<Method> named(List<Method> methods, List<Object> names, Map<String, Object> wanted) {
        List<Method> found = new ArrayList<>();
        for (Method method : methods) {
            boolean answers = isVoid(wanted) || method.getReturnType() != void.class;
            if (answers && names.contains(method.getName())) found.add(method);
        }
        return found;
    }

    static Constructor<?> constructor(Class<?> owner, List<Object> params) {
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
        if (best != null) best.trySetAccessible();
        return best;
    }

    static Map<String, Object> typeOf(Object param) {
        return Json.map(Json.map(param).get("type"));
    }

    static boolean isVoid(Map<String, Object> method) {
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

    static String listed(TreeSet<String> names) {
        names.remove("");
        return names.isEmpty() ? "none" : String.join(", ", names);
    }
}
