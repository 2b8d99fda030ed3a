package judge.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A submission's classes, loaded anew whenever a static field would otherwise carry over. */
final class Submission extends ClassLoader {
    private final Map<String, byte[]> code;
    private Statics statics;

    Submission(Map<String, byte[]> code) {
        super(Jars.LOADER);
        this.code = code;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] bytes = code.get(name);
        if (bytes == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** Call before the first use of `owner`. */
    void begin(Class<?> owner) throws ReflectiveOperationException {
        if (statics == null) statics = new Statics(owner, classes(null));
    }

    /** Whether loading it anew would change nothing, but for throwing away its compiled code. */
    boolean isAsNew() throws ReflectiveOperationException {
        return statics == null || statics.areUnchanged();
    }

    static String simpleName(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }

    /** The classes with this name, or all for null; top-level ones first. None is initialised. */
    List<Class<?>> classes(String wanted) throws ClassNotFoundException {
        List<Class<?>> found = new ArrayList<>();
        int topLevel = 0;
        for (String name : code.keySet()) {
            if (wanted != null && !wanted.equals(simpleName(name))) continue;
            found.add(name.indexOf('$') < 0 ? topLevel++ : found.size(), loadClass(name));
        }
        return found;
    }
}
