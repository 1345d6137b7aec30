const path = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
const [, ...lines] = require("fs").readFileSync(path).toString().trim().split("\n");
const forest = lines.map((line) => [...line]);

const find = (symbol) =>
  forest.flatMap((row, r) => row.flatMap((cell, c) => (cell === symbol ? [[r, c, 0]] : [])));

function solve() {
  const queue = [...find("*"), ...find("S")];
  for (const [r, c, time] of queue) {
    for (const [nr, nc] of [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]) {
      const cell = forest[nr]?.[nc];
      if (cell === "D" && forest[r][c] === "S") return time + 1;
      if (cell !== ".") continue;
      forest[nr][nc] = forest[r][c];
      queue.push([nr, nc, time + 1]);
    }
  }
  return "KAKTUS";
}

console.log(String(solve()));
