// Keeps one whole release of the site on this device, and serves nothing from any other.

const FINGERPRINTS = {{ fingerprints }};

importScripts("_static/kept.js");
const kept = new Kept(new URL(".", location).href);
const files = Object.entries(FINGERPRINTS).map(([path, fingerprint]) => ({ path, fingerprint }));

// If any file fails, so does the release, and a later visit carries on from the files already kept.
async function install() {
  const waiting = [...files];
  const work = async () => {
    while (waiting.length) await kept.obtain(waiting.shift(), { cache: "reload", priority: "low" });
  };
  await Promise.all([work(), work(), work()]);
}

async function activate() {
  for (const page of await clients.matchAll()) page.postMessage("reload"); // these are of the last release
  await clients.claim();
  if (registration.installing || registration.waiting) return; // a still newer release has files here
  const cache = await kept.open();
  const wanted = new Set(files.map((file) => kept.key(file)));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

function fileAt(url) {
  const name = decodeURI(url.split(/[?#]/)[0].slice(kept.root.length));
  const path = [name, `${name}index.html`, `${name}.html`].find((path) => Object.hasOwn(FINGERPRINTS, path));
  return url.startsWith(kept.root) && path && { path, fingerprint: FINGERPRINTS[path] };
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const file = event.request.method === "GET" && fileAt(event.request.url);
  if (file) event.respondWith(kept.find(file).then((found) => found ?? fetch(event.request)));
});
