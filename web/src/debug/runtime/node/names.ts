// The names of the modules, globals and members that real Node has.
//
// They distinguish two cases in which a program uses something that the emulation lacks. If Node
// has it, the program may be correct, and gets no verdict. If Node lacks it too, the program has a
// bug. `scripts/node-names.mjs` collects the names from the Node that builds the site.

interface NodeNames {
  /** Node's built-in modules. */
  modules: string[];
  /** The globals that belong to JavaScript itself, such as `Array`. */
  language: string[];
  /** The public members of each emulated module or class, by the name of that module or class. */
  members: Record<string, string[]>;
}

/** Vite replaces this constant with its value during the build. See `vite.config.ts`. */
declare const NODE_NAMES: NodeNames;

export const nodeNames = NODE_NAMES;
