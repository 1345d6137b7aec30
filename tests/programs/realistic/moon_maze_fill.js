const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [N, M] = lines.shift().split(' ').map(Number);
const dx = [0, 0, 1, -1];
const dy = [1, -1, 0, 0];

let start, exit;
for (let i = 0; i < N; i++) {
  for (let j = 0; j < M; j++) {
    if (lines[i][j] === '0') start = [i, j];
    else if (lines[i][j] === '1') exit = [i, j];
  }
}

const visited = Array.from({ length: N }, () => new Array(M).fill(new Array(64).fill(false)));
const queue = [[start[0], start[1], 0, 0]];
visited[start[0]][start[1]][0] = true;
let head = 0;
let answer = -1;

while (head < queue.length) {
  const [x, y, keys, step] = queue[head++];
  if (x === exit[0] && y === exit[1]) {
    answer = step;
    break;
  }
  for (let d = 0; d < 4; d++) {
    const nx = x + dx[d];
    const ny = y + dy[d];
    if (nx < 0 || ny < 0 || nx >= N || ny >= M || lines[nx][ny] === '#') continue;
    const door = 'ABCDEF'.indexOf(lines[nx][ny]);
    const key = 'abcdef'.indexOf(lines[nx][ny]);
    if (door !== -1 && (keys & (1 << door)) === 0) continue;
    const next = key === -1 ? keys : keys | (1 << key);
    if (visited[nx][ny][next]) continue;
    visited[nx][ny][next] = true;
    queue.push([nx, ny, next, step + 1]);
  }
}

console.log(answer);
