// The service worker, which makes the site work offline once it has been visited.
//
// The page is served "network first", so a new build opens on the first visit after a deploy. Every
// other file has a hash in its name and never changes, so it is served "cache first". A worker does
// not know the file names of a newer build, and lets those requests go to the network.
//
// Each build has a cache of its own, which holds that build's page together with the files that
// the page needs. A newer page from the network is never put there, because its files would be
// missing offline.
//
// The plug-in in vite.config.ts puts `const BUILD = { version, files }` above this code.

const SITE_URL = self.registration.scope;
const PAGE_URL = new URL("index.html", SITE_URL).href;
const FILE_URLS = BUILD.files.map((file) => new URL(file, SITE_URL).href);

/** The start of the name of each of this site's caches. Other sites may share the origin. */
const CACHE_PREFIX = `talchul ${SITE_URL} `;
const CACHE_NAME = CACHE_PREFIX + BUILD.version;

/** A host that takes longer than this to send the whole page is treated as unreachable. */
const PAGE_TIMEOUT_MILLIS = 3000;

self.addEventListener("install", (event) => event.waitUntil(precache()));

// A new worker is activated only when the tabs of the old one are closed, since those tabs still
// need the old files.
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const urlWithoutQuery = event.request.url.replace(/[?#].*/, "");
  const url = urlWithoutQuery.replace(/\/$/, "/index.html");
  if (url === PAGE_URL) {
    event.respondWith(networkFirstPage());
  } else if (FILE_URLS.includes(url)) {
    event.respondWith(cacheFirst(url));
  }
});

/** Caches all files except Python's, which are large, and are cached when they are first used. */
async function precache() {
  const urls = FILE_URLS.filter((url) => !isPythonFile(url));
  // Bypass the HTTP cache. It may hold the previous build's page, which names files that are gone.
  const requests = urls.map((url) => new Request(url, { cache: "reload" }));
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll(requests);
}

/** @param {string} url */
function isPythonFile(url) {
  const fileName = url.split("/").pop();
  return /pyodide|python_stdlib/.test(fileName);
}

/** Deletes the caches of other builds, and starts to serve the tabs that are already open. */
async function takeOver() {
  const names = await caches.keys();
  const oldNames = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(oldNames.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/**
 * Returns the host's page, or the cached page if the host fails or is slow.
 * @returns {Promise<Response>}
 */
async function networkFirstPage() {
  const signal = AbortSignal.timeout(PAGE_TIMEOUT_MILLIS);
  try {
    const response = await fetch(PAGE_URL, { cache: "no-cache", signal });
    // Read the body here, so that a timeout in the middle of it also leads to the cached page.
    if (response.ok) return new Response(await response.blob(), response);
  } catch {
    // The user is offline, or the host is too slow.
  }
  return cacheFirst(PAGE_URL);
}

/**
 * Returns a file from the cache. A file that is not there yet is fetched and cached.
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function cacheFirst(url) {
  const cache = await caches.open(CACHE_NAME);
  const cached = await cache.match(url, { ignoreVary: true });
  if (cached) {
    // Some hosts redirect index.html, and a browser refuses a page whose response is marked as
    // redirected. A copy of the response does not have that mark.
    return cached.redirected ? new Response(cached.body, cached) : cached;
  }

  const response = await fetch(url);
  if (response.ok) {
    // The file can still be used if the storage is full.
    cache.put(url, response.clone()).catch(() => {});
  }
  return response;
}
