/**
 * @param {character[][]} grid
 * @return {number}
 */
var numIslands = function(grid) {
    const m = grid.length, n = grid[0].length;
    const dirs = [[0, 1], [1, 0], [0, -1], [-1, 0]];
    let islands = 0;
    for (let i = 0; i < m; i++) {
        for (let j = 0; j < n; j++) {
            if (grid[i][j] !== "1") continue;
            islands++;
            grid[i][j] = "0";
            const stack = [[i, j]];
            while (stack.length > 0) {
                const [r, c] = stack.pop();
                for (const [dr, dc] of dirs) {
                    const nr = r + dr, nc = c + dc;
                    if (nr < 0 || nc < 0 || nr >= m || nc >= n || grid[nr][nc] !== "1") continue;
                    grid[nr][nc] = "0";
                    stack.push([nr, nc]);
                }
            }
        }
    }
    return islands;
};
