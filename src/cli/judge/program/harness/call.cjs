// Calls the function of a solution on the JSON arguments on standard input, and saves its value.

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

/** The queue that LeetCode has there unasked. */
class Queue {
  #head = 0;
  /** @param {unknown[]} items */
  constructor(items = []) {
    this.items = [...items];
  }
  /** @param {unknown} item */
  enqueue(item) {
    this.items.push(item);
    return this;
  }
  /** @param {unknown} item */
  push(item) {
    return this.enqueue(item);
  }
  dequeue() {
    return this.isEmpty() ? null : this.items[this.#head++];
  }
  pop() {
    return this.dequeue();
  }
  front() {
    return this.isEmpty() ? null : this.items[this.#head];
  }
  size() {
    return this.items.length - this.#head;
  }
  isEmpty() {
    return this.size() === 0;
  }
}

const [path, site, name, valueFile] = process.argv.slice(2);
const lines = fs.readFileSync(0, "utf8").trim().split("\n");
Object.assign(globalThis, { require, module: { exports: {} } }, site === "LeetCode" && { Queue });
try {
  const load = vm.compileFunction(`${fs.readFileSync(path, "utf8")}\n;return ${name}`, [], { filename: path });
  const value = load()(...lines.map((line) => JSON.parse(line)));
  fs.writeFileSync(valueFile, `${util.inspect(value)}\n`);
} catch (error) {
  /** @param {string} line */
  const isOwn = (line) => !/^\s+at /.test(line) || line.includes(path);
  console.error(util.inspect(error).split("\n").filter(isOwn).join("\n"));
  process.exitCode = 1;
}
