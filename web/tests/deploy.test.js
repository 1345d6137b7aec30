// Tests the service worker across deploys of new builds.
//
// The test serves the site itself, from a host that lets browsers keep every file for ten minutes,
// as GitHub Pages does. It makes each "new build" from the real one by changing the style sheet.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, sep } from "node:path";
import { test } from "node:test";

import { ROOT, open, site } from "./site.js";

const DIST = join(ROOT, "web/dist");
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * Returns the site's files by their URL paths, as if it had been built again. The style sheet gets
 * a new file name, and sets the CSS variable `--build` to `buildName`. Python's files are left out.
 */
function makeBuild(buildName) {
  const paths = readdirSync(DIST, { recursive: true }).filter((path) => path.includes("."));
  const styleSheet = basename(paths.find((path) => /index.*\.css$/.test(path)));
  const renameStyleSheet = (text) => text.replaceAll(styleSheet, `${buildName}-${styleSheet}`);

  const files = new Map();
  for (const path of paths) {
    if (/pyodide|python_stdlib/.test(path)) continue;

    let contents = readFileSync(join(DIST, path));
    if (path.endsWith(styleSheet)) {
      contents += `:root{--build:${buildName}}`;
    } else if (path === "index.html") {
      contents = renameStyleSheet(String(contents));
    } else if (path === "service-worker.js") {
      contents = renameStyleSheet(String(contents));
      contents = contents.replace('"version":"', `"version":"${buildName}`);
    }
    files.set(`/${renameStyleSheet(path).replaceAll(sep, "/")}`, contents);
  }
  return files;
}

/**
 * Starts a host that runs until the test ends. Setting its `files` deploys another build, and
 * setting `isReachable` to false makes it drop every connection.
 */
async function startHost(t, files) {
  const host = { files, isReachable: true, url: "" };
  const server = createServer((request, response) => {
    if (!host.isReachable) return request.socket.destroy();
    const path = request.url.replace(/\/$/, "/index.html");
    if (!host.files.has(path)) return response.writeHead(404).end();

    const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" });
    response.end(host.files.get(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());

  host.url = `http://127.0.0.1:${server.address().port}/`;
  return host;
}

/** Leaves the site and comes back. Returns the name of the build that opens. */
async function visit(page) {
  await page.goto("about:blank");
  await page.goto(site.url);
  await page.locator("main").waitFor();
  return page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--build"));
}

/** Returns the text of index.html from each of the browser's caches, the oldest cache first. */
function cachedPages(page) {
  return page.evaluate(async () => {
    const pages = [];
    for (const cacheName of await caches.keys()) {
      const response = await caches.match("index.html", { cacheName });
      pages.push(await response?.text());
    }
    return pages;
  });
}

/** Makes the browser look for a new service worker, and waits while that worker installs. */
function updateServiceWorker(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker?.state === "installing") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
  });
}

test("a new build opens at once, and then offline", { timeout: 300_000 }, async (t) => {
  const host = await startHost(t, makeBuild("old"));
  site.url = host.url;
  const page = await open(t, "", { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  // Update the worker without a visit, while the old page is still in the HTTP cache. The worker
  // must cache the new page all the same.
  host.files = makeBuild("new");
  await updateServiceWorker(page);
  assert.equal((await cachedPages(page)).at(-1), host.files.get("/index.html"));
  assert.equal(await visit(page), "new");

  // A visit opens a new build even before that build's worker is installed.
  host.files = makeBuild("newest");
  assert.equal(await visit(page), "newest");

  await updateServiceWorker(page);
  const newestPage = host.files.get("/index.html");
  while (!(await cachedPages(page)).includes(newestPage)) await page.waitForTimeout(100);

  // The newest worker takes over when the other workers' tabs are closed, and deletes their caches.
  host.isReachable = false;
  while ((await cachedPages(page)).length > 1) await visit(page);
  assert.equal(await visit(page), "newest");
});
