// A screen's connection to its kernel. screen_widget.py puts cell.js and screen.js before this.

const SILENCE_MS = 5000;
const SETTLING_MS = 10_000;
const SILENT =
  "The kernel is not answering, so what you do here is not being saved. If it is busy, wait. " +
  "If not, choose Run ▸ Run All Cells to carry on where you were.";
const GONE =
  "The kernel has stopped or restarted, so what you do here is not being saved. " +
  "Choose Run ▸ Run All Cells to carry on where you were.";

// Left to the browser, a link to a lesson would load a second JupyterLab. Its own handler opens a tab in this one.
function openInJupyter(href, { resolver, linkHandler } = {}) {
  if (!href.startsWith("../") || !resolver || !linkHandler) return false;
  const [file, heading] = href.split("#");
  return resolver.resolveUrl(file).then((path) => {
    const link = document.body.appendChild(document.createElement("a"));
    linkHandler.handleLink(link, decodeURIComponent(path), heading && `#${heading}`);
    link.click();
    link.remove();
  });
}

// With only the cell selected, M would turn a running test into text. A screen with keys of its own takes them.
function takeKeysFromCell(root) {
  function onKey(event) {
    const { key, target } = event;
    if (target !== root.closest(".jp-Cell") || !root.querySelector("[data-keys]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key.length > 1 && (key !== "Enter" || event.shiftKey)) return;
    event.stopImmediatePropagation();
    moveFocus(root);
    if (key !== "Enter" && document.activeElement.matches(TEXT_BOXES)) return; // the key is typed there
    event.preventDefault();
    root.dispatchEvent(new KeyboardEvent("keydown", { key, repeat: event.repeat }));
  }
  addEventListener("keydown", onKey, true);
  return () => removeEventListener("keydown", onKey, true);
}

// Run All ends somewhere else, while the clock runs on. Hold the test in view until the cells round it have settled.
function returnToRunningTest(root) {
  if (!root.querySelector("[role=timer]")) return;
  const holding = setInterval(() => {
    if (!root.contains(document.activeElement)) moveFocus(root);
    bringIntoView(root, ".srm-header, .srm-buttons");
  }, 100);
  const release = () => clearInterval(holding);
  setTimeout(release, SETTLING_MS);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, release, { capture: true, once: true });
}

function render({ model, el }) {
  let silence, gone, listener;
  const view = display(el, {
    page: model.get("page"),
    send(message) {
      if (gone) return;
      if (message.action !== "refresh") silence ??= setTimeout(() => view.warn(gone ? GONE : SILENT), SILENCE_MS);
      try {
        model.send(message);
      } catch {
        lose();
      }
    },
    onPage(draw) {
      listener = () => {
        silence = void clearTimeout(silence);
        view.warn("");
        draw(model.get("page"));
      };
      model.on("change:page", listener);
    },
    openLink: (href) => openInJupyter(href, model.widget_manager?.rendermime),
  });
  function lose() {
    gone = true;
    view.warn(GONE);
  }
  whenKernelGoes(model, lose);
  keepKeys(view.root);
  returnToRunningTest(view.root);
  const releaseKeys = takeKeysFromCell(view.root);
  return () => {
    model.off("change:page", listener);
    releaseKeys();
    view.close();
  };
}

export default { render };
