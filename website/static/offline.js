// Has the browser keep the whole site, once the page has what it needs itself.

import "./kept.js";

const root = new URL("..", import.meta.url);
const kept = new Kept(root.href);

async function keepSite() {
  // Opening another page may bring in a new release. This one then loads again as soon as the reader comes
  // back to it, so that it does not mix two; their work is saved.
  let mine = await kept.release("current");
  async function keepUp() {
    const now = await kept.release("current");
    if (mine && now && !document.hidden && JSON.stringify(now) !== JSON.stringify(mine)) location.reload();
    mine ??= now;
  }
  for (const event of ["focus", "pageshow", "visibilitychange"]) addEventListener(event, keepUp);

  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  if (document.querySelector("[data-screen]")) await (await import("./screens.js")).started;
  navigator.serviceWorker.ready.then(async () => {
    await keepUp();
    const note = Object.assign(document.createElement("div"), { className: "srm-offline" });
    note.textContent = "The course is saved on this device, and works offline.";
    if (mine) document.querySelector(".bottom-of-page .left-details").prepend(note);
  });
  const registration = await navigator.serviceWorker.register(new URL("service_worker.js", root));
  await registration.update();
}

// Without a connection, or where the browser keeps nothing, the site goes on as it is.
keepSite().catch(() => {});
