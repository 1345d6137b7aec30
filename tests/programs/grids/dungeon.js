const words = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/);
const dirs = [[0, 0, 1], [0, 0, -1], [0, 1, 0], [0, -1, 0], [1, 0, 0], [-1, 0, 0]];
let at = 0;

function escape(building, start) {
  const queue = [[...start, 0]];
  for (let head = 0; head < queue.length; head++) {
    const [z, r, c, minutes] = queue[head];
    for (const [dz, dr, dc] of dirs) {
      const nz = z + dz, nr = r + dr, nc = c + dc;
      const cell = building[nz]?.[nr]?.[nc];
      if (cell === 'E') return `Escaped in ${minutes + 1} minute(s).`;
      if (cell !== '.') continue;
      building[nz][nr][nc] = '#';
      queue.push([nz, nr, nc, minutes + 1]);
    }
  }
  return 'Trapped!';
}

while (true) {
  const [floors, rows] = words.slice(at, at + 3).map(Number);
  at += 3;
  if (floors === 0) break;
  const building = [];
  let start;
  for (let z = 0; z < floors; z++) {
    building.push([]);
    for (let r = 0; r < rows; r++) {
      const row = words[at++];
      if (row.includes('S')) start = [z, r, row.indexOf('S')];
      building[z].push(row.split(''));
    }
  }
  console.log(escape(building, start));
}
