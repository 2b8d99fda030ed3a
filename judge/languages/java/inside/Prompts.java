package judge.harness;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Gives input a line at a time, as a terminal does, and marks each wait. See prompts.py. */
final class Prompts extends InputStream {
    private static final int LARGEST_BUFFER = 8192, CALLERS_SEEN = 6;

    private final InputStream input = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private boolean isAtLineStart = true;

    static void install() {
        System.setIn(new Prompts());
    }

    @Override
    public int read() throws IOException {
        if (isAtLineStart) {
            System.out.write(new byte[] {0, 5}, 0, 2);
            System.out.flush();
        }
        int next = input.read();
        isAtLineStart = next == '\n';
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count < length) {
            int next = read();
            if (next < 0) return count == 0 ? -1 : count;
            buffer[offset + count++] = (byte) next;
            if (next == '\n') break;
        }
        // A program that brings a larger buffer of its own may count on having it filled.
        if (length > LARGEST_BUFFER && !isFillingABuffer()) {
            count += input.readNBytes(buffer, offset + count, length - count);
        }
        return count;
    }

    /** The library's readers go on while more is available. A program that asks gets the truth. */
    @Override
    public int available() throws IOException {
        return isAtLineStart && isFillingABuffer() ? 0 : input.available();
    }

    private static boolean isFillingABuffer() {
        return StackWalker.getInstance().walk(frames -> frames.limit(CALLERS_SEEN).anyMatch(frame ->
                frame.getClassName().matches("(java|sun)\\.n?io\\..*")
                        && frame.getMethodName().matches("read|implRead")));
    }
}
