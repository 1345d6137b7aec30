const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [m, n, k] = lines[0].split(' ').map(Number);
const covered = Array.from({ length: m }, () => Array(n).fill(false));

for (let i = 1; i <= k; i++) {
  const [x1, y1, x2, y2] = lines[i].split(' ').map(Number);
  for (let y = y1; y < y2; y++) covered[y].fill(true, x1, x2);
}

function measure(sy, sx) {
  const queue = [[sy, sx]];
  covered[sy][sx] = true;
  for (let head = 0; head < queue.length; head++) {
    const [y, x] = queue[head];
    for (const [ny, nx] of [[y + 1, x], [y - 1, x], [y, x + 1], [y, x - 1]]) {
      if (ny < 0 || nx < 0 || ny >= m || nx >= n || covered[ny][nx]) continue;
      covered[ny][nx] = true;
      queue.push([ny, nx]);
    }
  }
  return queue.length;
}

const areas = [];
for (let y = 0; y < m; y++) {
  for (let x = 0; x < n; x++) {
    if (!covered[y][x]) areas.push(measure(y, x));
  }
}
areas.sort((a, b) => a - b);
console.log(areas.length);
console.log(areas.join(' '));
