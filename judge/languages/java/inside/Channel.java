package judge.harness;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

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
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int count;
        do {
            count = REQUESTS.read(CHUNK);
            if (count < 0) Runtime.getRuntime().halt(0);
            line.write(CHUNK, 0, count);
        } while (CHUNK[count - 1] != '\n');
        return line.toString(StandardCharsets.UTF_8);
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
