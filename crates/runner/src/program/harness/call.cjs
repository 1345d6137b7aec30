// Calls the function of a solution on the JSON arguments on standard input, and saves its values.
//
// The input may hold the arguments of several calls. They are made in turn, and each value is added
// to the file as a line of its own.
//
// LeetCode has lodash and the packages of datastructures-js there unasked. The classes that a search
// needs are written here, so that nothing has to be installed. The rest are loaded if they are used.

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

/** @typedef {(left: any, right: any) => number} Compare Is above 0 if `right` comes out first. */

/** The judge knows this wording, and gives no verdict. @param {string} what */
function lack(what) {
  return new Error(`talchul lacks ${what}`);
}

/** A list with a moving start, so that taking its first item is quick. */
class Line {
  /** @type {any[]} */
  #items;
  #start = 0;
  /** @param {any} [items] */
  constructor(items) {
    this.#items = Array.isArray(items) ? items : [];
  }
  /** @param {any[]} items */
  static fromArray(items) {
    return new this(items);
  }
  /** @param {any} item */
  _addFirst(item) {
    if (this.#start === 0) {
      this.#start = this.#items.length + 1;
      this.#items = new Array(this.#start).fill(null).concat(this.#items);
    }
    this.#items[--this.#start] = item;
    return this;
  }
  /** @param {any} item */
  _addLast(item) {
    this.#items.push(item);
    return this;
  }
  _takeFirst() {
    if (this.isEmpty()) return null;
    const item = this.#items[this.#start++];
    if (this.#start > 3 * this.size() + 16) {
      this.#items = this.toArray();
      this.#start = 0;
    }
    return item;
  }
  _takeLast() {
    return this.isEmpty() ? null : this.#items.pop();
  }
  front() {
    return this.isEmpty() ? null : this.#items[this.#start];
  }
  back() {
    return this.isEmpty() ? null : this.#items[this.#items.length - 1];
  }
  size() {
    return this.#items.length - this.#start;
  }
  isEmpty() {
    return this.size() === 0;
  }
  toArray() {
    return this.#items.slice(this.#start);
  }
  clear() {
    this.#items = [];
    this.#start = 0;
  }
  clone() {
    return Reflect.construct(this.constructor, [this.toArray()]);
  }
}

class Queue extends Line {
  /** @param {any} item */
  enqueue(item) {
    return this._addLast(item);
  }
  /** @param {any} item */
  push(item) {
    return this._addLast(item);
  }
  dequeue() {
    return this._takeFirst();
  }
  pop() {
    return this._takeFirst();
  }
}

class Deque extends Line {
  /** @param {any} item */
  pushFront(item) {
    return this._addFirst(item);
  }
  /** @param {any} item */
  pushBack(item) {
    return this._addLast(item);
  }
  popFront() {
    return this._takeFirst();
  }
  popBack() {
    return this._takeLast();
  }
}

class Stack extends Line {
  /** @param {any} item */
  push(item) {
    return this._addLast(item);
  }
  pop() {
    return this._takeLast();
  }
  peek() {
    return this.back();
  }
}

const OLD_PRIORITY_QUEUE = "version 5 of @datastructures-js/priority-queue";

/** A binary heap, with the methods of version 6 of @datastructures-js/priority-queue. */
class PriorityQueue {
  /** @type {any[]} */
  #heap;
  #compare;
  /** @param {Compare} compare @param {any} [items] */
  constructor(compare, items) {
    if (typeof compare === "object") throw lack(OLD_PRIORITY_QUEUE);
    if (typeof compare !== "function") throw new Error("PriorityQueue needs a compare function");
    this.#compare = compare;
    this.#heap = Array.isArray(items) ? items : [];
    this.fix();
  }
  /** Puts the items in order again, after they have changed. */
  fix() {
    for (let at = (this.#heap.length >> 1) - 1; at >= 0; at--) this.#sink(at);
  }
  /** @param {any[]} items @param {any} [order] */
  static fromArray(items, order) {
    return new this(order, items);
  }
  /** Swaps the two if they are out of order. @param {number} parent @param {number} child */
  #mend(parent, child) {
    const heap = this.#heap;
    if (!(this.#compare(heap[parent], heap[child]) > 0)) return false;
    [heap[parent], heap[child]] = [heap[child], heap[parent]];
    return true;
  }
  /** @param {number} parent */
  #sink(parent) {
    const heap = this.#heap;
    while (2 * parent + 1 < heap.length) {
      let child = 2 * parent + 1;
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!this.#mend(parent, child)) return;
      parent = child;
    }
  }
  /** @param {any} item */
  enqueue(item) {
    let child = this.#heap.push(item) - 1;
    while (child > 0 && this.#mend((child - 1) >> 1, child)) child = (child - 1) >> 1;
    return this;
  }
  /** @param {any} item */
  push(item) {
    return this.enqueue(item);
  }
  dequeue() {
    const first = this.front();
    const last = this.#heap.pop();
    if (!this.isEmpty()) {
      this.#heap[0] = last;
      this.#sink(0);
    }
    return first;
  }
  pop() {
    return this.dequeue();
  }
  front() {
    return this.isEmpty() ? null : this.#heap[0];
  }
  back() {
    if (this.isEmpty()) return null;
    return this.#heap.reduce((last, item) => (this.#compare(item, last) > 0 ? item : last));
  }
  /** @param {(item: any) => unknown} isWanted */
  contains(isWanted) {
    return this.#heap.some((item) => isWanted(item));
  }
  /** @param {(item: any) => unknown} isUnwanted */
  remove(isUnwanted) {
    const removed = [];
    for (const item of [...this]) {
      if (isUnwanted(item)) removed.push(item);
      else this.enqueue(item);
    }
    return removed;
  }
  size() {
    return this.#heap.length;
  }
  isEmpty() {
    return this.size() === 0;
  }
  clear() {
    this.#heap = [];
  }
  toArray() {
    return [...new PriorityQueue(this.#compare, [...this.#heap])];
  }
  /** Going through the queue empties it, as it does in the package. */
  *[Symbol.iterator]() {
    for (let left = this.size(); left > 0; left--) yield this.dequeue();
  }
}

/** @param {(left: any, right: any) => boolean} isLater Whether the left priority comes out later. */
function queueByPriority(isLater) {
  return class extends PriorityQueue {
    #knowsPriorities;
    /** @param {any} [priorityOf] @param {any} [items] */
    constructor(priorityOf, items) {
      if (priorityOf && typeof priorityOf !== "function") throw lack(OLD_PRIORITY_QUEUE);
      /** @type {(item: any) => any} */
      const priority = priorityOf || ((item) => item);
      super((left, right) => (isLater(priority(left), priority(right)) ? 1 : -1), items);
      this.#knowsPriorities = Boolean(priorityOf);
    }
    /** @param {any} item @param {any[]} priority Only the old version takes it. */
    enqueue(item, ...priority) {
      if (priority.length === 1 && !this.#knowsPriorities) throw lack(OLD_PRIORITY_QUEUE);
      return super.enqueue(item);
    }
  };
}

const MinPriorityQueue = queueByPriority((left, right) => !(left <= right));
const MaxPriorityQueue = queueByPriority((left, right) => left < right);

/** @type {Record<string, object>} */
const SUPPLIED = {
  "@datastructures-js/queue": { Queue },
  "@datastructures-js/deque": { Deque },
  "@datastructures-js/stack": { Stack },
  "@datastructures-js/priority-queue": { PriorityQueue, MinPriorityQueue, MaxPriorityQueue },
};

/** The names that each package gives, if it is installed. */
const INSTALLED = {
  lodash: "_",
  "@datastructures-js/heap": "Heap MinHeap MaxHeap",
  "@datastructures-js/set": "EnhancedSet",
  "@datastructures-js/linked-list": "LinkedList LinkedListNode DoublyLinkedList DoublyLinkedListNode",
  "@datastructures-js/binary-search-tree": "BinarySearchTree BinarySearchTreeNode AvlTree AvlTreeNode",
  "@datastructures-js/graph": "Graph DirectedGraph",
  "@datastructures-js/trie": "Trie TrieNode",
};

/** @param {string} name @param {unknown} value */
function setGlobal(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: true });
}

function provideAsLeetCodeDoes() {
  Object.assign(globalThis, ...Object.values(SUPPLIED));
  for (const [packageName, names] of Object.entries(INSTALLED)) {
    for (const name of names.split(" ")) {
      Object.defineProperty(globalThis, name, {
        configurable: true,
        enumerable: true,
        get() {
          const exported = require(packageName);
          const value = name === "_" ? exported : exported[name];
          setGlobal(name, value);
          return value;
        },
        set(value) {
          setGlobal(name, value);
        },
      });
    }
  }
}

/** The arguments of each call. They begin with its board, which is the only list of rows. */
function readCalls() {
  /** @type {unknown[][]} */
  const calls = [];
  for (const line of fs.readFileSync(0, "utf8").trim().split("\n")) {
    if (/^\[["[]/.test(line)) calls.push([]);
    calls[calls.length - 1].push(JSON.parse(line));
  }
  return calls;
}

/** The error, or a lack if it comes from a method of arrays that this Node is too old for. @param {unknown} error */
function inViewOfThisNode(error) {
  const missing = /\.(at|findLast|findLastIndex|toReversed|toSorted|toSpliced|with) is not a function/;
  const method = error instanceof TypeError && missing.exec(error.message)?.[1];
  return method && !(method in Array.prototype) ? lack("Node 20") : error;
}

const [path, site, name, valueFile] = process.argv.slice(2);
const calls = readCalls();
Object.assign(globalThis, { module: { exports: {} } });
if (site === "LeetCode") provideAsLeetCodeDoes();
try {
  /** @param {string} wanted */
  const ownRequire = (wanted) => (site === "LeetCode" && SUPPLIED[wanted]) || require(wanted);
  const source = `${fs.readFileSync(path, "utf8")}\n;return ${name}`;
  const solution = vm.compileFunction(source, ["require"], { filename: path })(ownRequire);
  for (const values of calls) {
    const value = solution(...values);
    // The sites compare values as JSON, which has no negative zero.
    fs.writeFileSync(valueFile, `${util.inspect(value === 0 ? 0 : value)}\n`, { flag: "a" });
  }
} catch (error) {
  /** @param {string} line */
  const isOwn = (line) => !/^\s+at /.test(line) || line.includes(path);
  console.error(util.inspect(inViewOfThisNode(error)).split("\n").filter(isOwn).join("\n"));
  process.exitCode = 1;
}
