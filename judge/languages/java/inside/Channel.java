package judge.harness;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The judge's requests and our replies, a line each. outcomes.py gives the replies. */
final class Channel {
    private static final FileInputStream REQUESTS = new FileInputStream(descriptor(3));
    private static final FileOutputStream REPLIES = new FileOutputStream(descriptor(4));
    private static final byte[] CHUNK = new byte[1 << 16];

    private static FileDescriptor descriptor(int number) {
        try {
            FileDescriptor descriptor = new FileDescriptor();
            Field field = FileDescriptor.class.getDeclaredField("fd");
            field.setAccessible(true);
            field.setInt(descriptor, number);
            return descriptor;
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    static String request() throws IOException {
        if (Rehearsal.IS_ON) return Rehearsal.nextRequest();
        byte[] line = CHUNK;
        int size = 0;
        do {
            if (size == line.length) line = Arrays.copyOf(line, grown(size));
            int count = REQUESTS.read(line, size, Math.min(line.length - size, CHUNK.length));
            if (count < 0) Runtime.getRuntime().halt(0);
            size += count;
        } while (line[size - 1] != '\n');
        return new String(line, 0, size, StandardCharsets.UTF_8);
    }

    /** In few steps, since each page that is new to the JVM must be faulted in. */
    private static int grown(int size) {
        return size < 1 << 20 ? 16 * size : size + Math.max(size / 2, 10 << 20);
    }

    static String nextStage() throws IOException {
        reply(new StringBuilder("next null"));
        return request();
    }

    static synchronized void reply(StringBuilder line) {
        try {
            REPLIES.write(line.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1));
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }
}
