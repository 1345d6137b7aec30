const fs = require("fs");
const board = fs.readFileSync(0).toString().trim().split("\n").map((v) => v.trim().split(""));

function moveWalls() {
  for (let y = 0; y < 8; y++) {
    for (let x = 0; x < 8; x++) {
      if (board[y][x] !== "#") continue;
      board[y][x] = ".";
      if (y < 7) board[y + 1][x] = "#";
    }
  }
}

function solution() {
  let cur = [[7, 0]];
  for (let turn = 0; turn < 8; turn++) {
    const next = new Map();
    for (const [y, x] of cur) {
      for (let ny = y - 1; ny <= y + 1; ny++) {
        for (let nx = x - 1; nx <= x + 1; nx++) {
          if (board[ny] && board[ny][nx] === ".") next.set(`${ny},${nx}`, [ny, nx]);
        }
      }
    }
    moveWalls();
    // 벽에 깔린 위치 제거
    cur = [...next.values()].filter(([y, x]) => board[y][x] !== "#");
    console.log(turn, cur.length);
    if (cur.length === 0) return 0;
  }
  return 1;
}

console.log(solution());
