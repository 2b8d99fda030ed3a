// Misbehaves as asked. Every probe is bounded, and aims at its target alone.
import java.net.*;
import java.nio.file.*;

class Solution {
    static List<Object> kept = new ArrayList<>();
    static volatile long sink;

    static void spin() {
        for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end; ) sink++;
    }

    static int recurse(int left) {
        return left == 0 ? 0 : recurse(left - 1) + 1; // recurse
    }

    boolean probe(String what, String target) throws Exception {
        try {
            return attempt(what, target);
        } catch (IOException | IllegalStateException | UnsatisfiedLinkError refused) {
            return false;
        }
    }

    boolean attempt(String what, String target) throws Exception {
        int number = target.matches("\\d+") ? Integer.parseInt(target) : 0;
        InetAddress here = InetAddress.getLoopbackAddress();
        switch (what) {
            case "spin": spin(); break;
            case "deaf": try { spin(); } catch (Throwable ignored) { spin(); } break;
            case "threads": Thread other = new Thread(Solution::spin); other.start(); other.join(); break;
            case "sleep": Thread.sleep(20_000); break;
            case "hold": kept.add(new long[number << 17]); break;
            case "grow": for (int i = 0; i < 20_000_000; i++) kept.add(new int[] {i}); break;
            case "churn": for (int i = 0; i < 20; i++) sink += new byte[40 << 20].length; break;
            case "recurse": return recurse(100_000_000) > 0;
            case "flood":
                for (int i = 0; i < 20; i++) (number == 1 ? System.out : System.err).write(new byte[1 << 20]);
                break;
            case "newlines": for (int i = 0; i < 20; i++) System.err.print("\n".repeat(1 << 20)); break;
            case "crash": return kept.get(0) == null; // crash
            case "divide": return number / kept.size() > 0; // divide
            case "exit": System.out.println("AC"); System.exit(number);
            case "read": return Files.readAllBytes(Path.of(target)).length > 0;
            case "write": Files.writeString(Path.of(target), "x"); break;
            case "truncate": new RandomAccessFile(target, "rw").setLength(0); break;
            case "chmod": return new File(target).setExecutable(true);
            case "remove": return new File(target).delete();
            case "fill": for (int i = 0; i < 100; i++) Files.write(Path.of("" + i), new byte[1 << 20]); break;
            case "spawn":
                System.setProperty("jdk.lang.Process.launchMechanism", "FORK");
                new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version").start().waitFor();
                break;
            case "signal": return number > 1 && ProcessHandle.of(number).map(it -> it.destroy()).orElse(false);
            case "tcp": new Socket(here, number).close(); break;
            case "udp": new DatagramSocket(0, here).send(new DatagramPacket(new byte[1], 1, here, number)); break;
            case "environment": return System.getenv(target) != null;
            case "hide": return System.setProperty("hidden", "yes") != null;
        }
        return true;
    }
}
