// Never marks a mine.
class MineMapper {
    numClear(layout) {
        const n = layout.length;
        const walked = new Set([0]), marked = new Set();
        for (let known = 0; known < walked.size + marked.size; ) {
            known = walked.size + marked.size;
            for (const here of walked) {
                let reading = 0, marks = 0;
                const unknown = [];
                for (const [down, right] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
                    const r = Math.floor(here / n) + down, c = (here % n) + right;
                    if (r < 0 || c < 0 || r >= n || c >= n) continue;
                    if (layout[r][c] === "M") reading++;
                    if (marked.has(r * n + c)) marks++;
                    else if (!walked.has(r * n + c)) unknown.push(r * n + c);
                }
                for (const square of unknown) {
                    if (reading === marks) walked.add(square);
                }
            }
        }
        return walked.size;
    }
}
