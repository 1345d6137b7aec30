const input = require('fs').readFileSync('/dev/stdin').toString().trim().split('\n');
const [N, M] = input[0].split(' ').map(Number);
const board = input.slice(1).map((v) => v.trim().split(''));
const DIR = [[1, 0], [-1, 0], [0, 1], [0, -1]];

let red, blue;
board.forEach((row, y) => row.forEach((v, x) => {
  if (v === 'R') red = { y, x };
  if (v === 'B') blue = { y, x };
}));

const roll = ({ y, x }, dy, dx) => {
  let moved = 0;
  while (board[y + dy][x + dx] !== '#') {
    y += dy;
    x += dx;
    moved++;
    if (board[y][x] === 'O') return { y, x, moved, goal: true };
  }
  return { y, x, moved, goal: false };
};

function solution() {
  const queue = [[red, blue, 1]];
  const visited = new Set([`${red.y},${red.x},${blue.y},${blue.x}`]);
  while (queue.length) {
    const [curR, curB, count] = queue.shift();
    if (count > 10) return -1;
    for (const [dy, dx] of DIR) {
      const r = roll(curR, dy, dx);
      if (r.moved === 0) continue;
      const b = roll(curB, dy, dx);
      if (b.goal) continue;
      if (r.goal) return count;
      if (r.y === b.y && r.x === b.x) {
        const back = r.moved > b.moved ? r : b;
        back.y -= dy;
        back.x -= dx;
      }
      const key = `${r.y},${r.x},${b.y},${b.x}`;
      if (visited.has(key)) continue;
      visited.add(key);
      queue.push([r, b, count + 1]);
    }
  }
  return -1;
}

console.log(solution());
