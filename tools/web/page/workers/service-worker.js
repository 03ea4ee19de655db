// Serves one whole version of the site from the cache, and passes the game's waits to its page.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = service.registration.scope;
const CACHE_PREFIX = `canasta ${FOLDER} `;
const CACHE = CACHE_PREFIX + SITE.version;
const PAGE_IS_GONE_MS = 5000;

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherVersions().then(() => service.clients.claim())),
);
service.addEventListener("message", (event) => {
  event.waitUntil(event.data === "claim" ? service.clients.claim() : takeOver(event.ports[0]));
});
service.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const name = (url.origin + url.pathname).replace(FOLDER, "") || "index.html";
  if (name === "wait") event.respondWith(askPage(url.searchParams));
  else if (url.href.startsWith(FOLDER)) event.respondWith(stored(name, event.request));
});

/** Stores every file or none, so a site that is still being uploaded replaces nothing. */
async function install() {
  const downloads = Object.entries(SITE.hashes).map(async ([name, hash]) => {
    const response = await fetchExactly(name, hash);
    if (!response.ok) throw new Error(`the server has no ${name}`);
    // A copy, because a page may not be opened from a response that was redirected.
    return { name, copy: new Response(await response.blob(), response) };
  });
  const files = await Promise.all(downloads);
  const cache = await caches.open(CACHE);
  try {
    for (const { name, copy } of files) await cache.put(name, copy);
  } catch (error) {
    await caches.delete(CACHE); // the room is better spent on saves
    throw error;
  }
}

/** Takes the browser's own copy if it is right. @param {string} name @param {string} integrity */
function fetchExactly(name, integrity) {
  if (name === "index.html") return fetch(name, { cache: "reload" }); // some hosts add to pages
  return fetch(name, { cache: "force-cache", integrity }).catch(() =>
    fetch(name, { cache: "reload", integrity }),
  );
}

/** The caches of this site's versions, oldest first. */
async function versions() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

async function dropOtherVersions() {
  for (const name of await versions()) if (name !== CACHE) await caches.delete(name);
}

/** Makes this version the one that is served from now on. @param {MessagePort} done */
async function takeOver(done) {
  await dropOtherVersions();
  done.postMessage("done");
}

/**
 * Serves the oldest version that is left, which need not be this one: a service worker stays until
 * its last tab closes, because replacing one that is in use can stall the page.
 * @param {string} name @param {Request} request
 */
async function stored(name, request) {
  const [cacheName = CACHE] = await versions();
  return (await caches.match(FOLDER + name, { cacheName })) ?? fetch(request);
}

/** Only the page that runs this game answers. @param {URLSearchParams} query */
async function askPage(query) {
  const question = { game: query.get("game"), ms: Number(query.get("ms")) };
  const pages = await service.clients.matchAll({ type: "window" });
  const events = await new Promise((resolve) => {
    setTimeout(() => resolve(""), question.ms + PAGE_IS_GONE_MS);
    for (const page of pages) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      page.postMessage(question, [port2]);
    }
  });
  return new Response(events, { headers: { "Canasta-Buttons": "yes" } });
}
