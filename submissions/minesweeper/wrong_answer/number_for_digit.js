// Stores the count as a number, and not as a character.
var updateBoard = function (board, click) {
    const at = (r, c) => board[r]?.[c];

    function reveal(row, col) {
        if (at(row, col) != 'E') return;
        let mines = 0;
        for (let r = row - 1; r <= row + 1; r++)
            for (let c = col - 1; c <= col + 1; c++)
                if (at(r, c) == 'M') mines++;
        board[row][col] = mines > 0 ? mines : 'B';
        if (mines > 0) return;
        for (let r = row - 1; r <= row + 1; r++)
            for (let c = col - 1; c <= col + 1; c++)
                reveal(r, c);
    }

    if (at(...click) == 'M') board[click[0]][click[1]] = 'X';
    reveal(...click);
    return board;
};
