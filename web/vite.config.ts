// Vite's settings for the web app, with a small plug-in that writes the service worker.
//
// The plug-in and the worker do not use vite-plugin-pwa. The worker that it generates cannot fetch
// the page past the HTTP cache, so it shows the old build after a deploy. Its other mode still needs
// most of the code in src/service-worker.js, and more than doubles the packages to install.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { type Plugin, defineConfig } from "vite";

import { nodeNames } from "./scripts/node-names.mjs";

/** The number of hexadecimal digits in a build's version. */
const VERSION_LENGTH = 12;

/**
 * Returns a version that changes whenever a file of the site does. Every file except the page has
 * a hash of its contents in its name, so the names and the page's text cover the whole site.
 */
function versionOf(fileNames: string[], pageText: string): string {
  const hash = createHash("sha256").update(fileNames.join()).update(pageText);
  return hash.digest("hex").slice(0, VERSION_LENGTH);
}

/** Copies src/service-worker.js to the site, below a constant with the build's version and files. */
const serviceWorker: Plugin = {
  name: "service-worker",
  // The page and the style sheet join the bundle late, so this must run after Vite's own plug-ins.
  enforce: "post",
  generateBundle(_options, bundle): void {
    const files = Object.keys(bundle);
    const page = bundle["index.html"];
    const version = versionOf(files, page.type === "asset" ? String(page.source) : "");

    const code = readFileSync("src/service-worker.js", "utf8");
    const source = `const BUILD = ${JSON.stringify({ version, files })};\n${code}`;
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

export default defineConfig({
  // Relative URLs let the site work under any path.
  base: "./",
  define: { NODE_NAMES: JSON.stringify(nodeNames) },
  plugins: [serviceWorker],
  // Pyodide imports these modules only under Node.
  worker: { format: "es", rolldownOptions: { external: [/^node:/, "ws"] } },
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  // The board's script and style sheet are shared with the Rust renderer, outside this folder.
  server: { fs: { allow: [".."] } },
});
