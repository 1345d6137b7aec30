// Calls the function of a solution, and saves the values that it returns.
//
// Standard input has the function's arguments as JSON, one on each line. It may hold the arguments of
// several calls. The calls are made in turn, and each value is added to a file as one line. The
// arguments of this script are the solution's path, the site's name, the function's name, and that file.
//
// On LeetCode a solution can use lodash and the packages of datastructures-js without importing them.
// The classes that a graph search needs are written here, so that nothing has to be installed. The
// other packages are loaded when a solution first uses them.

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

/**
 * A comparison, whose result is above 0 if `right` must leave a priority queue before `left`.
 * @typedef {(left: any, right: any) => number} Compare
 */

/**
 * Makes the error for something that LeetCode has and this computer lacks. The judge recognises its
 * wording, and gives no verdict.
 * @param {string} what
 */
function unavailable(what) {
  return new Error(`talchul lacks ${what}`);
}

/**
 * A list in which both ends are quick to change. It is the base of Queue, Deque and Stack.
 *
 * Taking the first item only advances `#start`, since shifting a long array is slow. The places
 * before `#start` are free.
 */
class DoubleEndedList {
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
      // Doubling the array makes room for many more items at the front.
      this.#start = this.#items.length + 1;
      this.#items = new Array(this.#start).fill(null).concat(this.#items);
    }
    this.#start--;
    this.#items[this.#start] = item;
    return this;
  }
  /** @param {any} item */
  _addLast(item) {
    this.#items.push(item);
    return this;
  }
  _takeFirst() {
    if (this.isEmpty()) return null;
    const item = this.#items[this.#start];
    this.#start++;
    // Once most of the array is free, the remaining items move to a new one.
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

class Queue extends DoubleEndedList {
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

class Deque extends DoubleEndedList {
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

class Stack extends DoubleEndedList {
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

/** The older package takes other arguments. A solution that passes those gets no verdict. */
const OLD_PRIORITY_QUEUE = "version 5 of @datastructures-js/priority-queue";

/**
 * A binary heap, with the methods of version 6 of @datastructures-js/priority-queue.
 *
 * The children of the item at index i are at 2i + 1 and 2i + 2. No child must leave before its parent.
 */
class PriorityQueue {
  /** @type {any[]} */
  #heap;
  #compare;
  /** @param {Compare} compare @param {any} [items] */
  constructor(compare, items) {
    if (typeof compare === "object") throw unavailable(OLD_PRIORITY_QUEUE);
    if (typeof compare !== "function") throw new Error("PriorityQueue needs a compare function");
    this.#compare = compare;
    this.#heap = Array.isArray(items) ? items : [];
    this.fix();
  }
  /** Restores the order of the heap, after the priorities of its items have changed. */
  fix() {
    const lastParent = (this.#heap.length >> 1) - 1;
    for (let index = lastParent; index >= 0; index--) this.#siftDown(index);
  }
  /** @param {any[]} items @param {any} [order] */
  static fromArray(items, order) {
    return new this(order, items);
  }
  /**
   * Swaps a parent with its child if the child must leave first. Returns whether it did.
   * @param {number} parent @param {number} child
   */
  #swapIfOutOfOrder(parent, child) {
    const heap = this.#heap;
    const isOutOfOrder = this.#compare(heap[parent], heap[child]) > 0;
    if (!isOutOfOrder) return false;
    [heap[parent], heap[child]] = [heap[child], heap[parent]];
    return true;
  }
  /**
   * Moves an item down the heap until it is in order.
   * @param {number} parent
   */
  #siftDown(parent) {
    const heap = this.#heap;
    while (2 * parent + 1 < heap.length) {
      let child = 2 * parent + 1;
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!this.#swapIfOutOfOrder(parent, child)) return;
      parent = child;
    }
  }
  /** @param {any} item */
  enqueue(item) {
    let child = this.#heap.push(item) - 1;
    while (child > 0) {
      const parent = (child - 1) >> 1;
      if (!this.#swapIfOutOfOrder(parent, child)) break;
      child = parent;
    }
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
      this.#siftDown(0);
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
    // Spreading the queue empties it, so the items to keep are put back.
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
  /** Iterating over the queue empties it, as it does in the package. */
  *[Symbol.iterator]() {
    for (let remaining = this.size(); remaining > 0; remaining--) yield this.dequeue();
  }
}

/**
 * Makes the class of a queue that orders its items by a priority, which is by default the item itself.
 * @param {(left: any, right: any) => boolean} isLater Whether the priority `left` must leave later.
 */
function queueByPriority(isLater) {
  return class extends PriorityQueue {
    #hasPriorityFunction;
    /** @param {any} [priorityOf] @param {any} [items] */
    constructor(priorityOf, items) {
      if (priorityOf && typeof priorityOf !== "function") throw unavailable(OLD_PRIORITY_QUEUE);
      /** @type {(item: any) => any} */
      const priority = priorityOf || ((item) => item);
      super((left, right) => (isLater(priority(left), priority(right)) ? 1 : -1), items);
      this.#hasPriorityFunction = Boolean(priorityOf);
    }
    /** @param {any} item @param {any[]} priority Only version 5 takes this second argument. */
    enqueue(item, ...priority) {
      if (priority.length === 1 && !this.#hasPriorityFunction) throw unavailable(OLD_PRIORITY_QUEUE);
      return super.enqueue(item);
    }
  };
}

const MinPriorityQueue = queueByPriority((left, right) => !(left <= right));
const MaxPriorityQueue = queueByPriority((left, right) => left < right);

/**
 * The exports of each package that is written in this file.
 * @type {Record<string, object>}
 */
const BUILT_IN_PACKAGES = {
  "@datastructures-js/queue": { Queue },
  "@datastructures-js/deque": { Deque },
  "@datastructures-js/stack": { Stack },
  "@datastructures-js/priority-queue": { PriorityQueue, MinPriorityQueue, MaxPriorityQueue },
};

/** The global names that each of the other packages provides, if the user has installed it. */
const OPTIONAL_PACKAGES = {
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

/**
 * Defines a global name that loads its package when it is first read. A solution can also assign to it.
 * @param {string} name @param {string} packageName
 */
function defineLazyGlobal(name, packageName) {
  Object.defineProperty(globalThis, name, {
    configurable: true,
    enumerable: true,
    get() {
      const exported = require(packageName);
      // `_` is the whole of lodash. Every other name is one export of its package.
      const value = name === "_" ? exported : exported[name];
      setGlobal(name, value);
      return value;
    },
    set(value) {
      setGlobal(name, value);
    },
  });
}

/** Defines the global names that a solution on LeetCode can use without importing them. */
function defineLeetCodeGlobals() {
  Object.assign(globalThis, ...Object.values(BUILT_IN_PACKAGES));
  for (const [packageName, names] of Object.entries(OPTIONAL_PACKAGES)) {
    for (const name of names.split(" ")) defineLazyGlobal(name, packageName);
  }
}

/**
 * Returns the arguments of each call. A call begins with its board, which is the only argument that is
 * a list of lists or of strings.
 */
function readCalls() {
  /** @type {unknown[][]} */
  const calls = [];
  for (const line of fs.readFileSync(0, "utf8").trim().split("\n")) {
    if (line.startsWith("[[") || line.startsWith('["')) calls.push([]);
    calls[calls.length - 1].push(JSON.parse(line));
  }
  return calls;
}

/**
 * Runs the solution's file, and returns its function.
 * @param {string} path @param {string} functionName @param {boolean} isLeetCode
 */
function loadFunction(path, functionName, isLeetCode) {
  /** @param {string} packageName */
  function solutionRequire(packageName) {
    if (isLeetCode && BUILT_IN_PACKAGES[packageName]) return BUILT_IN_PACKAGES[packageName];
    return require(packageName);
  }
  const source = `${fs.readFileSync(path, "utf8")}\n;return ${functionName}`;
  const runFile = vm.compileFunction(source, ["require"], { filename: path });
  return runFile(solutionRequire);
}

/**
 * Writes a returned value on one line. Strings and arrays, even typed ones, are written as JSON.
 * @param {any} value
 * @returns {string}
 */
function textOf(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {any} */ (value), textOf).join(",")}]`;
  }
  if (typeof value === "string") return JSON.stringify(value);
  // The sites compare values as JSON, which has no negative zero.
  return util.inspect(value === 0 ? 0 : value);
}

/**
 * Whether an error comes from calling a method of arrays that this Node is too old to have.
 * @param {unknown} error
 */
function needsNewerNode(error) {
  if (!(error instanceof TypeError)) return false;
  const missing = /\.(at|findLast|findLastIndex|toReversed|toSorted|toSpliced|with) is not a function/;
  const method = missing.exec(error.message)?.[1];
  return method !== undefined && !(method in Array.prototype);
}

/**
 * Prints an error with only those frames of its stack trace that are in the solution's file.
 * @param {unknown} error @param {string} path
 */
function printError(error, path) {
  const lines = util.inspect(error).split("\n");
  const kept = lines.filter((line) => {
    const isFrame = /^\s+at /.test(line);
    return !isFrame || line.includes(path);
  });
  console.error(kept.join("\n"));
}

const [path, site, functionName, valueFile] = process.argv.slice(2);
const isLeetCode = site === "LeetCode";
const calls = readCalls();
// A solution may assign to `module.exports`, for the learner's own tests.
Object.assign(globalThis, { module: { exports: {} } });
if (isLeetCode) defineLeetCodeGlobals();

try {
  const solution = loadFunction(path, functionName, isLeetCode);
  for (const callArguments of calls) {
    const value = solution(...callArguments);
    fs.writeFileSync(valueFile, `${textOf(value)}\n`, { flag: "a" });
  }
} catch (error) {
  printError(needsNewerNode(error) ? unavailable("Node 20") : error, path);
  process.exitCode = 1;
}
