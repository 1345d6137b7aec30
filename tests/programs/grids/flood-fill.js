/**
 * @param {number[][]} image
 * @param {number} sr
 * @param {number} sc
 * @param {number} color
 * @return {number[][]}
 */
var floodFill = function(image, sr, sc, color) {
    const old = image[sr][sc];
    if (old === color) return image;
    const queue = [[sr, sc]];
    image[sr][sc] = color;
    while (queue.length > 0) {
        const [r, c] = queue.shift();
        for (const [nr, nc] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
            if (!image[nr] || image[nr][nc] !== old) continue;
            image[nr][nc] = color;
            queue.push([nr, nc]);
        }
    }
    return image;
};
