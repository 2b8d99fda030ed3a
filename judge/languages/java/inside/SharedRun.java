package judge.harness;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** One of many runs of a whole program in this JVM, with standard streams of its own. */
final class SharedRun {
    private final Stream out = new Stream(FileDescriptor.out);
    private final Thread[] before = threads();

    SharedRun(byte[] input) {
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new Stream(FileDescriptor.err), true, StandardCharsets.UTF_8));
    }

    /** Waits as the JVM would after `main`. Gives whether all is as if the process had ended. */
    boolean end() throws InterruptedException {
        Thread.interrupted();
        for (Thread left = leftOver(); left != null; left = leftOver()) {
            if (left.isDaemon()) return false;
            left.join();
        }
        return out.isEmpty();
    }

    private Thread leftOver() {
        for (Thread thread : threads()) {
            if (!java.util.Arrays.asList(before).contains(thread)) return thread;
        }
        return null;
    }

    private static Thread[] threads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        Thread[] found = new Thread[1024];
        return java.util.Arrays.copyOf(found, root.enumerate(found));
    }

    /** Closing it leaves the descriptor open, for the cases that follow. */
    private static final class Stream extends BufferedOutputStream {
        Stream(FileDescriptor descriptor) {
            super(new FileOutputStream(descriptor));
        }

        boolean isEmpty() {
            return count == 0;
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
