function solution(maps) {
    const n = maps.length, m = maps[0].length;
    console.log("size", n, m);
    const queue = [[0, 0, 1]];
    maps[0][0] = 0;
    while (queue.length > 0) {
        const [r, c, dist] = queue.shift();
        if (r === n - 1 && c === m - 1) return dist;
        for (const [nr, nc] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
            if (nr < 0 || nc < 0 || nr >= n || nc >= m || maps[nr][nc] === 0) continue;
            maps[nr][nc] = 0;
            queue.push([nr, nc, dist + 1]);
        }
    }
    return -1;
}
