import java.util.*;

class Solution {
    Map.Entry<Set<String>, Map<Integer, Integer>> passed(
            Map<String, Integer> scores, Set<String> absent, int least) {
        Set<String> names = new HashSet<>();
        Map<Integer, Integer> tally = new HashMap<>();
        scores.forEach((name, score) -> {
            if (score >= least && !absent.contains(name)) {
                names.add(name);
                tally.merge(score, 1, Integer::sum);
            }
        });
        return Map.entry(names, tally);
    }
}
