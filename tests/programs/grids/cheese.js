const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [[n, m], ...plate] = lines.map((line) => line.trim().split(' ').map(Number));
const dr = [1, 0, -1, 0], dc = [0, 1, 0, -1];

// Follows the air from a corner, and returns how many cells it melts.
function meltOneHour() {
  const visited = Array.from({ length: n }, () => Array(m).fill(false));
  const air = [[0, 0]];
  visited[0][0] = true;
  let melted = 0;
  while (air.length > 0) {
    const [r, c] = air.pop();
    for (let d = 0; d < 4; d++) {
      const nr = r + dr[d], nc = c + dc[d];
      if (nr < 0 || nc < 0 || nr >= n || nc >= m || visited[nr][nc]) continue;
      visited[nr][nc] = true;
      if (plate[nr][nc] === 0) {
        air.push([nr, nc]);
      } else {
        plate[nr][nc] = 0;
        melted++;
      }
    }
  }
  return melted;
}

let hours = 0, last = 0;
while (true) {
  const count = meltOneHour();
  if (count === 0) break;
  hours++;
  last = count;
}
console.log(hours);
console.log(last);
