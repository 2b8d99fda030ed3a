// Never marks a mine.
import java.util.*;

public class MineMapper {
    public int numClear(String[] layout) {
        int n = layout.length;
        Collection<Integer> walked = new HashSet<>(), marked = new HashSet<>();
        walked.add(0);
        for (int known = 0; known < walked.size() + marked.size(); ) {
            known = walked.size() + marked.size();
            for (int here : new ArrayList<>(walked)) {
                int reading = 0, marks = 0;
                List<Integer> unknown = new ArrayList<>();
                for (int[] side : new int[][] {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                    int r = here / n + side[0], c = here % n + side[1];
                    if (r < 0 || c < 0 || r >= n || c >= n) continue;
                    if (layout[r].charAt(c) == 'M') reading++;
                    if (marked.contains(r * n + c)) marks++;
                    else if (!walked.contains(r * n + c)) unknown.add(r * n + c);
                }
                if (reading == marks) walked.addAll(unknown);
            }
        }
        return walked.size();
    }
}
