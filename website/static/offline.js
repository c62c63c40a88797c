// Has the browser keep the whole site, once the page has what it needs itself.

async function keepSite() {
  const { serviceWorker } = navigator;
  const root = new URL("..", import.meta.url);
  // A release that an earlier visit downloaded takes over now, before the reader has begun. Every open page
  // then loads again, so that none mixes two releases; their work is saved.
  serviceWorker.onmessage = () => location.reload();
  (await serviceWorker.getRegistration(root))?.waiting?.postMessage("take over");

  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  if (document.querySelector("[data-screen]")) await (await import("./screens.js")).started;
  const registration = await serviceWorker.register(new URL("service_worker.js", root));
  serviceWorker.ready.then(() => {
    const note = Object.assign(document.createElement("div"), { className: "srm-offline" });
    note.textContent = "The course is saved on this device, and works offline.";
    document.querySelector(".bottom-of-page .left-details").prepend(note);
  });
  await registration.update();
}

// Without a connection, or where the browser keeps nothing, the site goes on as it is.
keepSite().catch(() => {});
