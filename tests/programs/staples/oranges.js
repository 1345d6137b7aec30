/**
 * @param {number[][]} grid
 * @return {number}
 */
var orangesRotting = function(grid) {
    let rotten = [], fresh = 0, minutes = 0;
    grid.forEach((row, r) => row.forEach((cell, c) => {
        if (cell === 1) fresh++;
        if (cell === 2) rotten.push([r, c]);
    }));
    while (fresh > 0 && rotten.length > 0) {
        const next = [];
        for (const [r, c] of rotten) {
            for (const [nr, nc] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
                if (!grid[nr] || grid[nr][nc] !== 1) continue;
                grid[nr][nc] = 2;
                fresh--;
                next.push([nr, nc]);
            }
        }
        rotten = next;
        minutes++;
    }
    return fresh === 0 ? minutes : -1;
};
