// Reads the squares again along every path through the walked ones.
public class MineMapper {
    static final int WALKED = 1, MARKED = 2;
    static final int[] DOWN = {-1, 1, 0, 0}, RIGHT = {0, 0, -1, 1};
    String[] layout;
    int[][] state = new int[50][50];
    boolean[][] onPath = new boolean[50][50];
    int known = 1, walked = 1, stepsLeft = 2_000_000_000; // so that it ends even with no judge to stop it

    boolean inside(int r, int c) {
        return r >= 0 && c >= 0 && r < layout.length && c < layout.length;
    }

    void explore(int row, int col) {
        if (state[row][col] != WALKED || onPath[row][col] || --stepsLeft < 0) return;
        int reading = 0, marks = 0, unknown = 0;
        for (int side = 0; side < 4; side++) {
            int r = row + DOWN[side], c = col + RIGHT[side];
            if (!inside(r, c)) continue;
            if (layout[r].charAt(c) == 'M') reading++;
            if (state[r][c] == MARKED) marks++;
            if (state[r][c] == 0) unknown++;
        }
        onPath[row][col] = true;
        for (int side = 0; side < 4; side++) {
            int r = row + DOWN[side], c = col + RIGHT[side];
            if (!inside(r, c)) continue;
            if (state[r][c] == 0 && (reading == marks || reading == marks + unknown)) {
                state[r][c] = reading == marks ? WALKED : MARKED;
                known++;
                if (reading == marks) walked++;
            }
            explore(r, c);
        }
        onPath[row][col] = false;
    }

    public int numClear(String[] given) {
        layout = given;
        state[0][0] = WALKED;
        for (int before = 0; before < known; explore(0, 0)) before = known;
        return walked;
    }
}
