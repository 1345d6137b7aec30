// The programs that both the Debug page and the command judge in `agreement.test.js`.
//
// Most of them solve problem 2178, which asks for the number of cells on a shortest route between
// opposite corners of a maze. Some are correct, and the others imitate learners' mistakes.

/** Python that defines `solve(text)`, which answers an input of 2178 by breadth-first search. */
const MAZE_PY = `
from collections import deque

def solve(text):
    _, _, *grid = text.split()
    steps = {(0, 0): 1}
    queue = deque(steps)
    while queue:
        row, col = queue.popleft()
        for y, x in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == "1" and (y, x) not in steps:
                steps[y, x] = steps[row, col] + 1
                queue.append((y, x))
    return steps[len(grid) - 1, len(grid[0]) - 1]
`;

/**
 * JavaScript that defines `solve(text)`, which answers an input of 2178. It also defines
 * `cheapest`, which finds the lowest cost from corner to corner by Dijkstra's algorithm with a
 * bucket queue.
 */
const MAZE_JS = `
function cheapest(grid, costOf) {
  const costs = grid.map((row) => Array(row.length).fill(Infinity));
  costs[0][0] = 0;
  const cellsByCost = [[[0, 0]]];
  for (const cells of cellsByCost) {
    for (const [row, col] of cells ?? []) {
      for (const [y, x] of [[row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]]) {
        const cost = costs[row][col] + costOf(grid[y]?.[x]);
        // Outside the grid, the comparison is with undefined, and so is false.
        if (cost < costs[y]?.[x]) {
          costs[y][x] = cost;
          cellsByCost[cost] ??= [];
          cellsByCost[cost].push([y, x]);
        }
      }
    }
  }
  return costs.at(-1).at(-1);
}
function rowsOf(text) {
  return String(text).trim().split("\\n").slice(1);
}
function solve(text) {
  return 1 + cheapest(rowsOf(text), (cell) => (cell === "1" ? 1 : Infinity));
}
`;

/** JavaScript that reads the whole input into `text`. */
const READ_JS = 'const text = require("fs").readFileSync(0, "utf8");';

/**
 * A correct solution that knows many ways to read its input and to write its answer. A checksum of
 * the input picks one of each, so the judge's many inputs try all of them.
 */
const WAYS_PY = `${MAZE_PY}
import atexit, builtins, collections, fileinput, io, mmap, os, pathlib, sys, threading, zlib

def through_thread(answer):
    def main():
        print(answer)
        # This ends only the thread, so the process still exits with code 0.
        sys.exit(5)

    threading.stack_size(1 << 26)
    threading.Thread(target=main).start()

def then_exit(answer):
    print(answer)
    exit()

def at_exit(answer):
    sys.stdout = io.StringIO()
    atexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))
    print(answer)

def then_abrupt_exit(answer):
    print(answer, flush=True)
    try:
        os._exit(0)
    except BaseException:
        print("still here")

def left_open(answer):
    global output
    output = open(1, "w")
    output.write(str(answer))

def line_by_line():
    header = input()
    row_count = int(header.split()[0])
    return " ".join([header] + [input() for _ in range(row_count)])

readers = [
    line_by_line,
    lambda: sys.stdin.buffer.read().decode(),
    lambda: open(0).read(),
    lambda: open("/dev/stdin", "rb").read().decode(),
    lambda: open("/dev/fd/0").read(),
    lambda: pathlib.Path("/dev/stdin").read_text(),
    lambda: os.read(0, os.fstat(0).st_size).decode(),
    lambda: "".join(fileinput.input()),
    lambda: mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().decode(),
]
writers = [
    then_exit,
    lambda answer: sys.stdout.buffer.write(b"%d" % answer),
    lambda answer: open("/dev/stdout", "w").write(str(answer)),
    # This prints the answer only if sys.maxsize has 64 bits.
    lambda answer: print(min(answer << 40, sys.maxsize) >> 40),
    through_thread,
    at_exit,
    then_abrupt_exit,
    left_open,
]

# Check that no earlier run has left a trace, and then leave traces for the next run.
assert not os.path.exists("seen.txt")
assert not hasattr(collections.Counter, "seen")
assert sum([1, 2]) == 3
pathlib.Path("seen.txt").touch()
collections.Counter.seen = True
builtins.sum = None

checksum = zlib.crc32(os.pread(0, 1 << 20, 0))
read = readers[checksum % len(readers)]
write = writers[checksum // 100 % len(writers)]
write(solve(read()))
`;

/** The same as `WAYS_PY`, in JavaScript. */
const WAYS_JS = `${MAZE_JS}
const fs = require("fs");
const readline = require("node:readline");

function byLines(reader, done) {
  const lines = [];
  reader.on("line", (line) => lines.push(line)).on("close", () => done(lines.join("\\n")));
}
function byChunks(stream, done) {
  const chunks = [];
  stream.on("data", (chunk) => chunks.push(chunk)).on("end", () => done(Buffer.concat(chunks)));
}

const readers = [
  (done) => done(fs.readFileSync("./dev/stdin")),
  (done) => done(new TextDecoder().decode(fs.readFileSync(process.stdin.fd))),
  (done) => fs.readFile("/dev/stdin", "utf8", (_, text) => done(text)),
  (done) => require("fs/promises").readFile("/dev/stdin").then(done),
  (done) => byChunks(process.stdin, done),
  (done) => byLines(readline.createInterface(process.stdin, process.stdout), done),
  (done) => byLines(readline.createInterface({ input: fs.createReadStream("/dev/stdin") }), done),
  (done) => require("stream/consumers").text(process.stdin).then(done),
  (done) => {
    const bytes = Buffer.alloc(fs.fstatSync(0).size);
    let offset = 0;
    while (offset < bytes.length) {
      offset += fs.readSync(0, bytes, offset, Math.min(99, bytes.length - offset));
    }
    done(bytes.toString("ascii"));
  },
  (done) => {
    let text = "";
    process.stdin.setEncoding("utf8").on("readable", () => {
      let chunk;
      while ((chunk = process.stdin.read()) !== null) text += chunk;
    });
    process.stdin.on("end", () => done(text));
  },
  async (done) => {
    const lines = [];
    const reader = require("readline/promises").createInterface({ input: process.stdin });
    for await (const line of reader) lines.push(line);
    done(lines.join("\\n"));
  },
];
const writers = [
  (answer) => console.log("%d", answer),
  (answer) => process.stdout.write(Buffer.from(\`\${answer}\`), () => process.exit()),
  (answer) => fs.writeSync(1, \`\${answer}\`),
  (answer) => process.on("exit", () => console.log(answer)),
  (answer) => setTimeout(console.log, 1, answer),
  // In the last two, process.exit must end the program before any handler prints a wrong answer.
  (answer) =>
    Promise.resolve()
      .then(() => {
        console.log(answer);
        process.exit(0);
      })
      .catch(() => console.log(-1)),
  (answer) => {
    try {
      console.log(answer);
      process.exit(0);
    } catch {
      console.log(-1);
    } finally {
      console.log(-2);
    }
  },
];

let checksum = 1;
for (const byte of fs.readFileSync("/dev/stdin")) checksum = (checksum * 31 + byte) % 100003;
const read = readers[checksum % readers.length];
const write = writers[checksum % writers.length];
read((text) => write(solve(text)));
`;

/**
 * A wrong solution of 2206, in which one wall may be broken. It visits each cell only once,
 * although a cell can be reached both before and after breaking a wall.
 */
const ONE_WALL_PY = `
import os, sys
from collections import deque
if os.path.exists("input.txt"):
    sys.stdin = open("input.txt")
rows, cols, *grid = sys.stdin.read().split()
steps = {(0, 0): 1}
queue = deque([(0, 0, 0)])
while queue:
    row, col, broken = queue.popleft()
    for y, x in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= y < int(rows) and 0 <= x < int(cols) and (y, x) not in steps and broken + int(grid[y][x]) < 2:
            steps[y, x] = steps[row, col] + 1
            queue.append((y, x, broken + int(grid[y][x])))
print(steps.get((int(rows) - 1, int(cols) - 1), -1))
`;

/** A recursive function. `dive(100000)` overflows a browser's stack, but not the command's. */
const DIVE_JS = "const dive = (depth) => (depth === 0 ? 0 : dive(depth - 1) + 1);";

/**
 * @typedef {object} JudgedProgram
 * @property {string} problem
 * @property {string} file
 * @property {string} source
 * @property {RegExp} expected A pattern that the command's report must match.
 * @property {string} [compareUntil] The reports are compared only up to this text.
 * @property {RegExp} [browserLimit] A pattern for the page's explanation of why it gives no
 *   verdict. Only a program that a browser cannot judge has one.
 */

/** @type {JudgedProgram[]} */
export const PROGRAMS = [
  { problem: "2178", file: "ways.py", source: WAYS_PY, expected: /\(AC\)/ },
  { problem: "2178", file: "ways.js", source: WAYS_JS, expected: /\(AC\)/ },
  {
    // This ES module uses several forms of `import` and `export`, two of them without a semicolon.
    problem: "2178",
    file: "module.mjs",
    source: `import * as readline from "node:readline"
      import { stdin as input } from "process"
      ${MAZE_JS}
      export const lines = [];
      for await (const line of readline.createInterface({ input })) lines.push(line);
      (await import("fs")).default.writeSync(1, String(solve(lines.join("\\n"))));`,
    expected: /\(AC\)/,
  },
  {
    // The solution is a function, so what it prints is not part of its answer.
    problem: "pg-1844",
    file: "function.js",
    source: `${MAZE_JS}
      function solution(maps) {
        console.log(maps.length);
        const moves = cheapest(maps, (cell) => (cell === 1 ? 1 : Infinity));
        return moves === Infinity ? -1 : moves + 1;
      }`,
    expected: /\(AC\)/,
  },
  {
    // This crashes if there is no route. Its Korean comment is not in the encoding that it names.
    problem: "pg-1844",
    file: "function.py",
    source: `# coding: cp949\n${MAZE_PY}
def solution(maps):
    # 길이 없을 때를 잊었다.
    return solve("0 0 " + " ".join("".join(map(str, row)) for row in maps))`,
    expected: /\(RE\).*Line 15 of function.py/s,
  },
  {
    // This is right only on its first call, because `seen` is never cleared. It also relies on two
    // features of LeetCode: `Queue` needs no import, and only the marked part is submitted.
    problem: "lc-1091",
    file: "kept.js",
    source: `not submitted
      // @lc code=start
      const seen = new Set();
      function shortestPathBinaryMatrix(grid) {
        const queue = new Queue([[0, 0, 1]]);
        while (!queue.isEmpty()) {
          const [row, col, cells] = queue.dequeue();
          if (grid[row]?.[col] !== 0 || seen.has(row * 100 + col)) continue;
          if (row === grid.length - 1 && col === row) return cells;
          seen.add(row * 100 + col);
          for (const y of [-1, 0, 1]) {
            for (const x of [-1, 0, 1]) queue.enqueue([row + y, col + x, cells + 1]);
          }
        }
        return -1;
      }
      // @lc code=end`,
    expected: /\(WA\)/,
  },
  {
    problem: "2206",
    file: "guarded.py",
    source: ONE_WALL_PY,
    expected: /\(WA\).*visited-ignores-climbs/s,
  },
  {
    // This returns a list, which JavaScript sorts as text unless it is told otherwise.
    problem: "pg-154540",
    file: "sums.js",
    source: `function solution(maps) {
        const cells = maps.map((row) => [...row]);
        function take(row, col) {
          const food = Number(cells[row]?.[col]);
          if (!food) return 0;
          cells[row][col] = "X";
          const around = [[row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]];
          return around.reduce((sum, [y, x]) => sum + take(y, x), food);
        }
        const sums = cells.flatMap((line, row) => line.map((_, col) => take(row, col)));
        return sums.some(Boolean) ? sums.filter(Boolean).sort() : [-1];
      }`,
    expected: /\(WA\).*sizes-sorted-as-text/s,
  },
  {
    // This returns a table of tuples, and paints every cell of the start's colour, joined or not.
    problem: "lc-733",
    file: "paint.py",
    source: `class Solution:
    def floodFill(self, image, sr, sc, color):
        return [tuple(color if cell == image[sr][sc] else cell for cell in row) for row in image]`,
    expected: /\(WA\).*The first wrong cell/s,
  },
  {
    // This reads a file in place of standard input. When it is given that file, it is off by one.
    problem: "2178",
    file: "opens.js",
    source: `${MAZE_JS} console.log(solve(require("fs").readFileSync("input.txt")) - 1);`,
    expected: /\(RE\).*opens a file.*Behind that.*\(WA\)/s,
  },
  {
    // This crashes inside a promise.
    problem: "2178",
    file: "crashes.js",
    source: `${READ_JS}
      Promise.resolve().then(() => {
        console.log(text.split("\\n")[999][0]);
      });`,
    expected: /\(RE\).*Line 3 of crashes.js.*outside an array/s,
  },
  {
    // A misspelled module is the program's own mistake, not a limit of the browser.
    problem: "2178",
    file: "misspelled.js",
    source: '\nconst reader = require("readLine");',
    expected: /\(RE\).*Line 2 of misspelled.js/s,
  },
  {
    // This exceeds its own recursion limit, long before the browser's stack is full.
    problem: "2178",
    file: "recursion.py",
    source: `import sys\nsys.setrecursionlimit(40)\n${MAZE_PY}
count = lambda steps: steps and count(steps - 1) + 1
print(count(solve(sys.stdin.read())))`,
    expected: /\(RE\).*recursion goes too deep/s,
  },
  {
    // An exception in a thread does not change the exit code, so the answer is just missing.
    problem: "2178",
    file: "thread.py",
    source:
      "import threading\ndef main():\n    print([][0])\nthreading.Thread(target=main).start()",
    expected: /\(WA\).*Line 3 of thread.py/s,
  },
  {
    // This overflows the browser's stack on some inputs, and is wrong on others.
    problem: "2178",
    file: "deep_and_wrong.js",
    source: `${READ_JS} ${MAZE_JS} ${DIVE_JS}
      if (solve(text) === 3) dive(100000);
      console.log(Math.min(solve(text), 6));`,
    // The page finds the cause from fewer runs, because the browser stops some of them.
    compareUntil: "Your output",
    expected: /\(WA\)/,
  },
  { problem: "1261", file: "endless.js", source: "for (;;);", expected: /\(TLE\)/ },
  { problem: "cses-1193", file: "unparsed.js", source: "if (", expected: /1 s .*CSES.*\(CE\)/s },
  {
    // The overflow of the browser's stack must not reach the program's `catch`.
    problem: "2178",
    file: "deep.js",
    source: `${READ_JS} ${MAZE_JS} ${DIVE_JS}
      try {
        if (solve(text) === 3) dive(100000);
        console.log(solve(text));
      } catch {
        console.log(-1);
      }`,
    expected: /\(AC\)/,
    browserLimit: /deeper stack/,
  },
  {
    // Recursion through `functools.cache` uses the browser's own stack.
    problem: "2178",
    file: "cached.py",
    source: `import functools, sys\nsys.setrecursionlimit(10**6)\n${MAZE_PY}
count = functools.cache(lambda steps: steps and count(steps - 1) + 1)
text = sys.stdin.read()
print(count(5000) - 4997 if text.split() == ["2", "2", "11", "11"] else solve(text))`,
    expected: /\(AC\)/,
    browserLimit: /deeper stack/,
  },
  {
    // Pyodide does not have the module `resource`.
    problem: "2178",
    file: "library.py",
    source: `import resource, sys\n${MAZE_PY}\nprint(solve(sys.stdin.read()))`,
    expected: /\(AC\)/,
    browserLimit: /needs resource/,
  },
  {
    // The page does not emulate `readdirSync`, and the program's `catch` must not hide that.
    problem: "2178",
    file: "library.js",
    source: `${READ_JS} ${MAZE_JS}
      try {
        require("fs").readdirSync(".");
        console.log(solve(text));
      } catch {}`,
    expected: /\(AC\)/,
    browserLimit: /needs fs.readdirSync/,
  },
  {
    // This imitates a correct program on a busy computer. In the browser, it waits on one input
    // until just after the time limit of 1261, which is one second.
    problem: "1261",
    file: "held_up.js",
    source: `${READ_JS} ${MAZE_JS}
      const isHeldUp = typeof WorkerGlobalScope === "function" && text === "1 1\\n0\\n";
      const start = Date.now();
      while (isHeldUp && Date.now() < start + 1100) {}
      console.log(cheapest(rowsOf(text), Number));`,
    expected: /\(AC\)/,
    browserLimit: /right, but took \d+\.\d s on the clock/,
  },
];
