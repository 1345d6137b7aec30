const input = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [R, C] = input[0].split(' ').map(Number);
const maze = input.slice(1).map((line) => line.trim());
const dirs = [[0, 1], [1, 0], [0, -1], [-1, 0]];

const makeTable = () => Array.from({ length: R }, () => Array(C).fill(Infinity));
const fireTime = makeTable();
const myTime = makeTable();
const fires = [];
const me = [];

maze.forEach((row, r) => {
  const f = row.indexOf('F');
  if (f !== -1) {
    fires.push([r, f]);
    fireTime[r][f] = 0;
  }
  const j = row.indexOf('J');
  if (j !== -1) {
    me.push([r, j]);
    myTime[r][j] = 0;
  }
});

const outside = (r, c) => r < 0 || c < 0 || r >= R || c >= C;

for (let head = 0; head < fires.length; head++) {
  const [r, c] = fires[head];
  for (const [dr, dc] of dirs) {
    const [nr, nc] = [r + dr, c + dc];
    if (outside(nr, nc) || maze[nr][nc] === '#' || fireTime[nr][nc] !== Infinity) continue;
    fireTime[nr][nc] = fireTime[r][c] + 1;
    fires.push([nr, nc]);
  }
}

function run() {
  for (let head = 0; head < me.length; head++) {
    const [r, c] = me[head];
    const t = myTime[r][c] + 1;
    for (const [dr, dc] of dirs) {
      const [nr, nc] = [r + dr, c + dc];
      if (outside(nr, nc)) return t;
      if (maze[nr][nc] === '#' || myTime[nr][nc] !== Infinity) continue;
      if (t > fireTime[nr][nc]) continue;
      myTime[nr][nc] = t;
      me.push([nr, nc]);
    }
  }
  return 'IMPOSSIBLE';
}

console.log(run());
