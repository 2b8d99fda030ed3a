package judge.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * A javac that stays warm. A request maps file names to their text, and the reply is a Build of
 * builds.py. It runs none of a submission and writes no file. Each request has a task of its own,
 * and tasks share only the index of the JDK's classes.
 */
public final class Compiler implements Runnable {
    private static final int STACK = 64 << 20;

    public static void main(String[] options) {
        if (Rehearsal.IS_ON) Rehearsal.prepareCompiler();
        new Thread(null, new Compiler(List.of(options)), "compiler", STACK).start();
    }

    private final List<String> options;

    private Compiler(List<String> options) {
        this.options = options;
    }

    @Override
    public void run() {
        try {
            JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
            StandardJavaFileManager library = javac.getStandardFileManager(null, null, null);
            library.setLocation(StandardLocation.SOURCE_PATH, List.of());
            List<java.io.File> classPath = new ArrayList<>(Jars.files());
            classPath.add(new java.io.File(System.getProperty("java.class.path")));
            library.setLocation(StandardLocation.CLASS_PATH, classPath);
            while (true) {
                Channel.reply(compile(javac, library, Json.map(Json.parse(Channel.request()))));
            }
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    private StringBuilder compile(
            JavaCompiler javac, JavaFileManager library, Map<String, Object> files) {
        List<JavaFileObject> sources = new ArrayList<>();
        for (var file : files.entrySet()) sources.add(new Text(file.getKey(), file.getValue()));
        Output output = new Output(library);
        DiagnosticCollector<JavaFileObject> complaints = new DiagnosticCollector<>();
        StringWriter log = new StringWriter();
        boolean compiled;
        try {
            compiled = javac.getTask(log, output, complaints, options, null, sources).call();
        } catch (RuntimeException | VirtualMachineError crash) {
            compiled = false;
        }
        if (!compiled) {
            String errors = describe(complaints);
            if (errors.isEmpty()) errors = "the source is too large or too deeply nested for javac";
            return Json.quoteMessage(errors, new StringBuilder("ok {\"errors\":")).append('}');
        }
        StringBuilder reply = new StringBuilder("ok {\"files\":{");
        String separator = "";
        for (var made : output.classes.entrySet()) {
            Json.quote(made.getKey(), reply.append(separator)).append(":\"");
            reply.append(Base64.getEncoder().encodeToString(made.getValue().toByteArray()));
            reply.append('"');
            separator = ",";
        }
        return reply.append("}}");
    }

    private static String describe(DiagnosticCollector<JavaFileObject> complaints) {
        StringBuilder text = new StringBuilder();
        for (var each : complaints.getDiagnostics()) {
            if (each.getKind() != Diagnostic.Kind.ERROR) continue;
            String place = each.getSource() == null ? "javac" : each.getSource().getName();
            if (each.getLineNumber() > 0) place += ":" + each.getLineNumber();
            String message = each.getMessage(Locale.ROOT).replaceAll("\\s*\n\\s*", "; ");
            message = message.replaceAll(" +", " ").replace("; symbol: ", ": ");
            message = message.replaceAll("\\b(java\\.(lang|util)|judge\\.given)\\.(?=[A-Z])", "");
            text.append(place).append(": error: ").append(message).append('\n');
        }
        return text.toString();
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String name, text;

        Text(String name, Object text) {
            super(URI.create("text:/" + Integer.toHexString(name.hashCode())), Kind.SOURCE);
            this.name = name;
            this.text = (String) text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public URI toUri() {
            return new java.io.File("/", name).toURI();
        }

        /** So that a public class may be in a file of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        Output(JavaFileManager library) {
            super(library);
        }

        @Override
        public boolean contains(Location location, FileObject file) throws IOException {
            return file instanceof Text || super.contains(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:/made"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    classes.put(name, new ByteArrayOutputStream());
                    return classes.get(name);
                }
            };
        }
    }
}
