// Serves the built site and opens it in Chromium. Importing this file starts the server and the
// browser before the tests, and stops them afterwards.
//
// The environment variable CHROMIUM names the browser, if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";
import { preview } from "vite";

import { ROOT } from "./native.js";

export { ROOT };

/** How long a test waits for one thing to happen. It is generous, because computers get busy. */
export const TIMEOUT_MILLIS = 120_000;

/** Playwright's options for each kind of screen. */
export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
};

/** The options that start Chromium, in a form that both Playwright and Puppeteer accept. */
export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? findOnPath("chromium"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

/** The address of the site, which is known once the tests have started. */
export const site = { url: "" };

let server;
let browser;

before(async () => {
  server = await preview({
    root: join(ROOT, "web"),
    // The site must work when it is not at the root of its host, as on GitHub Pages.
    base: "/some/path/",
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "silent",
  });
  site.url = server.resolvedUrls.local[0];
  browser = await chromium.launch(CHROMIUM);
});

after(async () => {
  await browser?.close();
  await server?.close();
});

/** Returns the full path of the program called `name`, or undefined if it is not on the PATH. */
export function findOnPath(name) {
  const folders = process.env.PATH.split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/**
 * Opens the site at `hash` as a first-time visitor, and returns the page. The test `t` fails if the
 * page has an uncaught error, or makes a request to any other site.
 */
export async function open(t, hash, contextOptions = {}) {
  const context = await browser.newContext({
    reducedMotion: "reduce",
    locale: "en-US",
    serviceWorkers: "block",
    ...contextOptions,
  });
  context.setDefaultTimeout(TIMEOUT_MILLIS);

  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("request", (request) => {
    const url = request.url();
    if (url.startsWith("http") && !url.startsWith(site.url)) problems.push(url);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });

  const page = await context.newPage();
  await page.goto(site.url + hash);
  await page.locator("main").waitFor();
  return page;
}
