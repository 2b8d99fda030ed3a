// Reads the squares again along every path through the walked ones.
const WALKED = 1, MARKED = 2, DOWN = [-1, 1, 0, 0], RIGHT = [0, 0, -1, 1];

var numClear = function (layout) {
    const state = layout.map(() => layout.map(() => 0));
    const onPath = layout.map(() => layout.map(() => false));
    const inside = (r, c) => r >= 0 && c >= 0 && r < layout.length && c < layout.length;
    let known = 1, walked = 1, stepsLeft = 1e9; // so that it ends even with no judge to stop it

    function explore(row, col) {
        if (state[row][col] != WALKED || onPath[row][col] || --stepsLeft < 0) return;
        let reading = 0, marks = 0, unknown = 0;
        for (let side = 0; side < 4; side++) {
            let r = row + DOWN[side], c = col + RIGHT[side];
            if (!inside(r, c)) continue;
            if (layout[r][c] == 'M') reading++;
            if (state[r][c] == MARKED) marks++;
            if (state[r][c] == 0) unknown++;
        }
        onPath[row][col] = true;
        for (let side = 0; side < 4; side++) {
            let r = row + DOWN[side], c = col + RIGHT[side];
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

    state[0][0] = WALKED;
    for (let before = 0; before < known; explore(0, 0)) before = known;
    return walked;
};
