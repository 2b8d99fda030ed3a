package judge.harness;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Standard output, which can keep what one call prints. */
final class Tap extends OutputStream {
    static final Tap OUT = new Tap();

    private final FileOutputStream real = new FileOutputStream(FileDescriptor.out);
    private ByteArrayOutputStream kept;
    private long limit;

    synchronized void start(long limit) {
        this.limit = limit;
        kept = new ByteArrayOutputStream();
    }

    synchronized String stop() {
        String text = kept == null ? "" : kept.toString(StandardCharsets.UTF_8);
        kept = null;
        return text;
    }

    synchronized void letOut() throws IOException {
        ByteArrayOutputStream rest = kept;
        kept = null;
        if (rest != null) rest.writeTo(real);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int length) throws IOException {
        (kept == null ? real : kept).write(bytes, start, length);
        // The sandbox counts what really goes out, and stops a program that prints too much.
        if (kept != null && kept.size() > limit) letOut();
    }
}
