package judge.harness;

import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Made-up requests, played once so that the JVM can note which classes are usually loaded. */
final class Rehearsal {
    static final boolean IS_ON = Boolean.getBoolean("judge.rehearsal");

    private static final Deque<String> REQUESTS = new ArrayDeque<>();

    static String nextRequest() {
        if (REQUESTS.isEmpty()) System.exit(0);
        return REQUESTS.remove();
    }

    static void prepareCompiler() {
        String source = "import java.util.*; import java.util.stream.*; import judge.given.*;"
                + " class A { int[] row = {1}; int f(List<Integer> all, ListNode head) {"
                + " Map<String, int[]> map = new HashMap<>(); all.sort((a, b) -> a - b);"
                + " for (var each : all) switch (each) { case 1: map.put(each + `x`, row); }"
                + " try { return all.stream().mapToInt(Integer::intValue).sum(); } finally {} } }";
        for (String text : List.of(source.replace('`', '"'), "class B { int b = c; }")) {
            REQUESTS.add(Json.quote(text, new StringBuilder("{\"a.java\":")) + "}");
        }
    }

    static void prepareRunner() throws java.io.IOException {
        byte[] code = Rehearsal.class.getResourceAsStream("Rehearsal$Usual.class").readAllBytes();
        String row = "{'kind':'int','nullable':false}";
        String type = "{'kind':'array','nullable':false,'as_list':true,'element':" + row + "}";
        String method = "{'name':'f','params':[{'name':'a','type':" + type + "}],'returns':" + type + "}";
        String classes = "{'judge.harness.Rehearsal$Usual':'" + Base64.getEncoder().encodeToString(code) + "'}";
        String setup = "{'file':'a','stack':1000000,'classes':" + classes + ",'signature':{'methods':["
                + method + "]}}";
        REQUESTS.addAll(List.of(setup.replace('\'', '"'), "check"));
        // Reflection changes its ways after fifteen calls.
        for (int i = 0; i < 20; i++) REQUESTS.add("[[2,1]]");
        REQUESTS.add("[[]]");
    }

    /** What solutions tend to use. */
    static final class Usual {
        List<Integer> f(List<Integer> all) {
            new java.util.PriorityQueue<>(new java.util.LinkedList<>(all)).remove();
            new TreeMap<Integer, Integer>().merge(new Scanner("1").nextInt(), 1, Integer::sum);
            new java.io.PrintWriter(new java.io.StringWriter()).printf("%d %.1f%n", 1, 1.0);
            new java.util.StringTokenizer(new java.math.BigInteger("1").toString()).nextToken();
            new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
            all.sort((a, b) -> a - b);
            return all.stream().mapToInt(x -> x).boxed().collect(Collectors.toList());
        }
    }
}
