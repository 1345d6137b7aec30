// Keeps the site for use offline. The build puts BUILD, with its version and files, above this.

// Other sites may share the origin.
const family = `talchul ${self.registration.scope} `;
const name = family + BUILD.version;
const urls = BUILD.files.map((file) => new URL(file, self.registration.scope).href);
const isPython = (url) => /pyodide|python_stdlib/.test(url.split("/").pop());

self.addEventListener("install", (event) => {
  // Python is large, and is kept once it has been used.
  event.waitUntil(
    caches.open(name).then((cache) => cache.addAll(urls.filter((url) => !isPython(url)))),
  );
});

// A new version waits until the tabs of the old one are closed, since they still need its files.
self.addEventListener("activate", (event) => {
  const isOld = (other) => other.startsWith(family) && other !== name;
  const remove = (names) => Promise.all(names.filter(isOld).map((old) => caches.delete(old)));
  event.waitUntil(
    caches
      .keys()
      .then(remove)
      .then(() => self.clients.claim()),
  );
});

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (urls.includes(url)) event.respondWith(cached(url));
});

async function cached(url) {
  const cache = await caches.open(name);
  const kept = await cache.match(url, { ignoreVary: true });
  // A browser refuses a page whose response was redirected, as some hosts do with index.html.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  const response = await fetch(url);
  if (response.ok) cache.put(url, response.clone()).catch(() => {});
  return response;
}
