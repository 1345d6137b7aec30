// Lists the names that exist in the real Node, by inspecting the Node that runs the build.
//
// The Debug screen runs JavaScript solutions in an imitation of Node, which is incomplete. When a
// program uses a name that the imitation lacks, these lists distinguish two cases. If the real Node
// has the name, the program may be correct, and gets no verdict. If the real Node lacks it too, the
// program has a mistake that would also crash it on a judge.

import fs from "node:fs";
import { builtinModules, createRequire } from "node:module";
import process from "node:process";
import readline from "node:readline";
import { runInNewContext } from "node:vm";

/** The modules that the Debug screen imitates. */
const IMITATED_MODULES = [
  "assert",
  "buffer",
  "console",
  "events",
  "fs",
  "fs/promises",
  "module",
  "os",
  "path",
  "perf_hooks",
  "process",
  "readline",
  "readline/promises",
  "stream/consumers",
  "timers",
  "timers/promises",
  "util",
  "vm",
];

/** For each class that the Debug screen imitates, an object that has the members of an instance. */
const IMITATED_CLASSES = {
  ReadStream: fs.ReadStream.prototype,
  WriteStream: fs.WriteStream.prototype,
  Stats: fs.statSync(process.execPath),
  Interface: readline.Interface.prototype,
};

/**
 * Lists an object's public members, with those that it inherits from its own classes.
 * @param {object | null} object
 * @returns {string[]}
 */
function publicMembers(object) {
  if (object === null || object === Object.prototype || object === Function.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => !name.startsWith("_"));
  return [...own, ...publicMembers(Object.getPrototypeOf(object))];
}

/** @returns {Record<string, string[]>} */
function membersByName() {
  const require = createRequire(import.meta.url);
  const members = {};
  for (const name of IMITATED_MODULES) {
    members[name] = publicMembers(require(`node:${name}`));
  }
  for (const [name, object] of Object.entries(IMITATED_CLASSES)) {
    members[name] = publicMembers(object);
  }
  return members;
}

export const nodeNames = {
  /** All of Node's built-in modules. */
  modules: builtinModules,
  /** The globals of JavaScript itself, without those that Node adds. */
  language: runInNewContext("Object.getOwnPropertyNames(globalThis)"),
  /** The members of each imitated module and class. */
  members: membersByName(),
};
