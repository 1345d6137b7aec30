// Rewrites a Node program into the body of a function that the sandbox's worker can run.
//
// A function body cannot contain `import` or `export`, so imports become calls to the runtime and
// exports are removed. Each `try` statement also gets calls that let the runtime see errors first.
// All these calls go to the global named by `HOOKS`, which `runtime/node/process.ts` defines.
//
// The program is parsed only to find positions, and the changes are made as edits to its text. No
// edit adds or removes a line break, so an error has the same line number as in the user's file.

import {
  type ExportDefaultDeclaration,
  type ImportDeclaration,
  type Program as SyntaxTree,
  parse,
} from "acorn";
import { simple as walk } from "acorn-walk";

import { HOOKS } from "./runtime/messages";

interface OriginalProgram {
  file: string;
  source: string;
  /** Whether the solution is a function for the judge to call. It is then never an ES module. */
  isFunction: boolean;
}

/** The rewritten program, or the message to show if the program does not parse. */
type RewriteResult = { source: string; isModule: boolean } | { syntaxError: string };

/** A range of offsets in the source. The end is exclusive. */
interface Range {
  start: number;
  end: number;
}

/** A replacement of one range of the source. An empty range makes it an insertion. */
interface Edit extends Range {
  text: string;
}

export function rewriteJavaScript(original: OriginalProgram): RewriteResult {
  const { file, isFunction } = original;
  const isModule = !isFunction && looksLikeModule(file, original.source);
  // A `#!` line is not allowed inside a function, so it becomes a comment.
  const source = original.source.replace(/^#!/, "//");

  let tree: SyntaxTree;
  try {
    tree = parse(source, { ecmaVersion: "latest", sourceType: isModule ? "module" : "commonjs" });
  } catch (error) {
    return { syntaxError: describeSyntaxError(error, file, source) };
  }

  const edits = [
    ...hookTryStatements(tree),
    ...replaceImports(tree),
    ...removeExports(tree, source),
  ];
  return { source: applyEdits(source, edits), isModule };
}

/** Whether a program is an ES module, by the same rule as the `talchul` command uses. */
function looksLikeModule(file: string, source: string): boolean {
  return file.endsWith(".mjs") || /^import[ {]/m.test(source);
}

/** Formats an error from the parser as `file:line: SyntaxError: reason`. */
function describeSyntaxError(error: unknown, file: string, source: string): string {
  const { message, pos: offset } = error as SyntaxError & { pos: number };

  // An error at the end of the file is reported on the last line that is not blank.
  const isAtEnd = source.slice(offset).trim() === "";
  const textBeforeError = isAtEnd ? source.trimEnd() : source.slice(0, offset);
  const line = textBeforeError.split("\n").length;

  const messageWithoutPosition = message.replace(/ \(\d+:\d+\)$/, "");
  const reason = isAtEnd ? "Unexpected end of input" : messageWithoutPosition;
  return `${file}:${line}: SyntaxError: ${reason}\n`;
}

function insertAt(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

function replaceRange({ start, end }: Range, text: string): Edit {
  return { start, end, text };
}

/**
 * Keeps the program's `catch` and `finally` blocks from handling errors that do not exist in Node.
 * There are two such errors: the one that `process.exit` must throw in a browser, and the overflow
 * of the browser's smaller stack.
 *
 * The body of each `try` is wrapped in a second `try`, which shows the error to the runtime and
 * throws it again. Each `catch` and `finally` block then starts by checking that the run has not
 * ended.
 */
function hookTryStatements(tree: SyntaxTree): Edit[] {
  const rethrow = `catch (error) { throw ${HOOKS}.endIfExhausted(error); }`;
  const checkNotEnded = `${HOOKS}.throwIfEnded();`;

  const edits: Edit[] = [];
  walk(tree, {
    TryStatement({ block, handler, finalizer }) {
      edits.push(insertAt(block.start, "{ try "));
      edits.push(insertAt(block.end, ` ${rethrow} }`));
      if (handler) edits.push(insertAt(handler.body.start + "{".length, checkNotEnded));
      if (finalizer) edits.push(insertAt(finalizer.start + "{".length, checkNotEnded));
    },
  });
  return edits;
}

/** Replaces `import` declarations, `import()` and `import.meta` with the runtime's hooks. */
function replaceImports(tree: SyntaxTree): Edit[] {
  const edits: Edit[] = [];
  walk(tree, {
    ImportDeclaration(node) {
      // The import moves to the start, because a module's imports load before its own code runs.
      edits.push(insertAt(0, importAsConstants(node)));
      edits.push(replaceRange(node, ";"));
    },
    ImportExpression({ start }) {
      const keyword = { start, end: start + "import".length };
      edits.push(replaceRange(keyword, `${HOOKS}.importAsync`));
    },
    MetaProperty(node) {
      if (node.meta.name === "import") edits.push(replaceRange(node, `${HOOKS}.meta`));
    },
  });
  return edits;
}

/** Returns statements that load a module, and declare a constant for each imported name. */
function importAsConstants({ source, specifiers }: ImportDeclaration): string {
  const module = `${HOOKS}.importSync(${source.raw})`;
  const declarations = specifiers.map(
    (specifier) => `const ${specifier.local.name} = ${module}${accessorFor(specifier)};`,
  );
  // The module is loaded even if no name is imported from it.
  return `${module};${declarations.join("")}`;
}

/** Returns the code that picks an imported value from its module, such as `.default`. */
function accessorFor(specifier: ImportDeclaration["specifiers"][number]): string {
  switch (specifier.type) {
    case "ImportNamespaceSpecifier":
      return "";
    case "ImportDefaultSpecifier":
      return ".default";
    case "ImportSpecifier": {
      const { imported } = specifier;
      const quotedName = imported.type === "Literal" ? imported.raw : `"${imported.name}"`;
      return `[${quotedName}]`;
    }
  }
}

/** Removes the exports but keeps the declarations in them. Nothing imports the program. */
function removeExports(tree: SyntaxTree, source: string): Edit[] {
  const edits: Edit[] = [];
  for (const node of tree.body) {
    if (node.type === "ExportNamedDeclaration") {
      const end = node.declaration?.start ?? node.end;
      edits.push(replaceRange({ start: node.start, end }, ";"));
    } else if (node.type === "ExportDefaultDeclaration") {
      edits.push(...removeDefaultExport(node, source));
    }
  }
  return edits;
}

function removeDefaultExport(node: ExportDefaultDeclaration, source: string): Edit[] {
  const [keywordsText] = /^export.*?default/s.exec(source.slice(node.start))!;
  const keywords = { start: node.start, end: node.start + keywordsText.length };

  // A named function or class is a statement by itself. Anything else is an expression, which
  // becomes a statement by being assigned to a property that nothing reads.
  const { declaration } = node;
  const isNamedDeclaration =
    (declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration") &&
    declaration.id !== null;
  const replacement = isNamedDeclaration ? ";" : `;${HOOKS}.exported =`;
  return [replaceRange(keywords, replacement), insertAt(node.end, ";")];
}

/** Applies edits that do not overlap. The line breaks in a replaced range are kept. */
function applyEdits(source: string, edits: Edit[]): string {
  const sortedEdits = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

  let result = "";
  let copiedUpTo = 0;
  for (const { start, end, text } of sortedEdits) {
    const lineBreaks = source.slice(start, end).replace(/[^\n]/g, "");
    result += source.slice(copiedUpTo, start) + text + lineBreaks;
    copiedUpTo = end;
  }
  return result + source.slice(copiedUpTo);
}
