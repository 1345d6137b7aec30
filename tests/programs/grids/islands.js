const numbers = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const dirs = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];
let at = 0;

function sink(map, sr, sc) {
  const stack = [[sr, sc]];
  map[sr][sc] = 0;
  while (stack.length > 0) {
    const [r, c] = stack.pop();
    for (const [dr, dc] of dirs) {
      const nr = r + dr, nc = c + dc;
      if (!map[nr] || map[nr][nc] !== 1) continue;
      map[nr][nc] = 0;
      stack.push([nr, nc]);
    }
  }
}

const answers = [];
while (true) {
  const w = numbers[at++], h = numbers[at++];
  if (w === 0 && h === 0) break;
  const map = [];
  for (let r = 0; r < h; r++) {
    map.push(numbers.slice(at, at + w));
    at += w;
  }
  let islands = 0;
  for (let r = 0; r < h; r++) {
    for (let c = 0; c < w; c++) {
      if (map[r][c] !== 1) continue;
      islands++;
      sink(map, r, c);
    }
  }
  answers.push(islands);
}
console.log(answers.join('\n'));
