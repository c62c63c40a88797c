// Keeps whole releases of the site on this device, and serves one of them.
//
// Installing downloads this worker's release, and then records it as the next. Whichever worker is active
// changes to the next release when a page is opened. (A browser can take minutes to change workers.)

const FINGERPRINTS = {{ fingerprints }};

importScripts("_static/kept.js");
const kept = new Kept(new URL(".", location).href);
const filesOf = (release) => Object.entries(release).map(([path, fingerprint]) => ({ path, fingerprint }));
let current;

// If any file fails, so does the release, and a later visit carries on from the files already kept.
async function install() {
  const wanted = filesOf(FINGERPRINTS);
  const work = async () => {
    while (wanted.length) await kept.obtain(wanted.shift(), { cache: "reload", priority: "low" });
  };
  await Promise.all([work(), work(), work()]);
  await kept.record((await kept.release("current")) ? "next" : "current", FINGERPRINTS);
}

async function changeRelease() {
  const next = await kept.release("next");
  if (!next) return kept.release("current");
  await kept.record("current", next);
  await kept.record("next", null);
  if (!registration.installing) await kept.keepOnly(filesOf(next));
  return next;
}

async function respond(request) {
  const name = decodeURI(request.url.split(/[?#]/)[0].slice(kept.root.length));
  // Some hosts leave .html out of addresses.
  const opensPage = request.mode === "navigate" && /(^|\/)[^.]*$|\.html$/.test(name);
  if (opensPage) current = Promise.resolve(current).then(changeRelease, changeRelease);
  current ??= kept.release("current");
  const release = (await current) ?? {};
  const path = [name, `${name}index.html`, `${name}.html`].find((path) => Object.hasOwn(release, path));
  return path && kept.find({ path, fingerprint: release[path] });
}

addEventListener("install", (event) => event.waitUntil(install().then(() => void skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(kept.root)) return;
  event.respondWith(respond(request).catch(() => null).then((found) => found || fetch(request)));
});
