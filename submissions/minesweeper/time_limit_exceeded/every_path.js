// Forgets a square on the way back, and so walks every path through the blanks.
var updateBoard = function (board, click) {
    const at = (r, c) => board[r]?.[c];
    const blank = Array.from({ length: 52 }, () => Array(52).fill(false));
    let stepsLeft = 1e9; // so that it ends even with no judge to stop it

    function reveal(row, col) {
        if ((at(row, col) != 'E' && !blank[row + 1][col + 1]) || --stepsLeft < 0) return;
        let mines = 0;
        for (let r = row - 1; r <= row + 1; r++)
            for (let c = col - 1; c <= col + 1; c++)
                if (at(r, c) == 'M') mines++;
        board[row][col] = mines > 0 ? String(mines) : 'B';
        if (mines > 0) return;
        blank[row + 1][col + 1] = false;
        for (let r = row - 1; r <= row + 1; r++)
            for (let c = col - 1; c <= col + 1; c++)
                reveal(r, c);
        blank[row + 1][col + 1] = true;
    }

    if (at(...click) == 'M') board[click[0]][click[1]] = 'X';
    reveal(...click);
    return board;
};
