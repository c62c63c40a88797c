// Shows the page that Python wrote, and reports presses and typing. Nothing is marked or decided here.

const BOXES = "input[name], textarea";
const TEXT_BOXES = "input[type=text], textarea";
const FIRST_CONTROL = "h3[tabindex], input, textarea, .srm-buttons button";

// Change only what differs, so that the focus, the caret, half-typed text and open folds stay as they are.
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, position) => {
    const present = old.childNodes[position];
    if (!present) return old.append(node);
    if (present.isEqualNode(node)) return;
    if (present.nodeName !== node.nodeName || !node.attributes) return present.replaceWith(node);
    if (present.open) node.open = true;
    for (const name of present.getAttributeNames()) if (!node.hasAttribute(name)) present.removeAttribute(name);
    for (const { name, value } of node.attributes) {
      if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    }
    morph(present, node);
  });
}

// Only the boxes that differ from Python's page, so that a stale tab overwrites nothing that it did not touch.
function edited(root, touched) {
  const all = [...root.querySelectorAll(BOXES)];
  const differs = (box) => (box.matches(TEXT_BOXES) ? box.value !== box.defaultValue : box.checked !== box.defaultChecked);
  const contents = (name) => all.filter((box) => box.name === name && (box.checked || box.matches(TEXT_BOXES)));
  const names = all.filter((box) => box === touched || differs(box)).map((box) => box.name);
  return Object.fromEntries(names.map((name) => [name, contents(name).map((box) => box.value).join(", ")]));
}

function showSavedAnswers(root) {
  for (const box of root.querySelectorAll(BOXES)) {
    if (!box.matches(TEXT_BOXES)) box.checked = box.defaultChecked;
    else if (box.value !== box.defaultValue) box.value = box.defaultValue;
  }
}

function moveFocus(root, selector = FIRST_CONTROL) {
  const matches = [...root.querySelectorAll(selector)];
  const target = matches.find((match) => match.checked && match.name === matches[0].name) ?? matches[0];
  // On a phone, a keyboard that nobody asked for would cover the mark.
  const unasked = target?.matches("input[type=text]") && !document.activeElement.matches(TEXT_BOXES);
  if (target && !(unasked && matchMedia("(pointer: coarse)").matches)) target.focus({ preventScroll: true });
  else if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
}

function bringIntoView(root, selector) {
  for (const each of [...root.querySelectorAll(selector)].reverse()) {
    each.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

// JupyterLab's own viewer may not open the print dialog, but a frame of this page may.
function print(html) {
  document.querySelector("iframe.srm-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "srm-print", srcdoc: html });
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

function download({ name, base64 }) {
  const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// One byte past the limit is enough for Python to refuse the file.
function upload(input, deliver) {
  const reader = new FileReader();
  reader.onloadend = () => deliver(reader.result?.split(",")[1] ?? "");
  reader.readAsDataURL(input.files[0].slice(0, Number(input.dataset.most) + 1));
  input.value = "";
}

// Code keeps its indent. Prose comes through here too, because JupyterLab cancels a line break typed in an output.
function breakLine(editor) {
  const line = editor.matches(".srm-code") ? editor.value.slice(0, editor.selectionStart).split("\n").at(-1) : "";
  document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${/:\s*$/.test(line) ? "    " : ""}`);
}

// `connection` has the first `page`, `send(message)` and `onPage(listener)`, and may have `openLink(href)`, which
// returns true if it did, and `stop()`. A form that is already in `el` is adopted, with whatever was typed in it.
export function display(el, connection) {
  // A form, so that its radio buttons are not grouped with those of another question.
  const root = el.querySelector("form.srm-study") ?? el.appendChild(document.createElement("form"));
  root.classList.add("srm-question", "srm-study", "mathjax_ignore");
  root.tabIndex = -1;
  const view = Math.random();
  const awaited = new Map(); // each unanswered message: its action, and what had the focus when it was sent
  let { scene } = connection.page;
  let [sent, warning, deadline] = [0, "", null];

  function send(action, value = "", boxes = {}) {
    const id = `${view}/${++sent}`;
    awaited.set(id, { action, focused: document.activeElement });
    showState();
    connection.send({ id, scene, action, value, boxes });
    if (warning && action !== "refresh") bringIntoView(root, "[data-warning]");
  }

  function draw(page) {
    const focused = document.activeElement;
    const hadFocus = root.contains(focused);
    const fresh = Object.assign(document.createElement("div"), { innerHTML: page.html });
    const sameScene = page.scene === scene;
    if (sameScene) morph(root, fresh);
    else root.replaceChildren(...fresh.childNodes);
    scene = page.scene;

    const asked = awaited.get(page.reply);
    if (asked) for (const id of awaited.keys()) if (awaited.delete(id) && id === page.reply) break;
    if (!awaited.size && !root.querySelector(".srm-error")) showSavedAnswers(root);
    showState();
    if (asked && page.download) download(page.download);
    // Someone who has moved on while waiting for the answer is left where they are.
    const stayed = asked?.focused === focused;
    if (hadFocus && (!focused.isConnected || (stayed && page.focus))) moveFocus(root, page.focus ?? undefined);
    if (stayed && page.show) bringIntoView(root, page.show);
    else if (hadFocus && !sameScene) bringIntoView(root, ".srm-header, .srm-buttons");

    const clock = root.querySelector("[data-seconds-left]");
    deadline = clock && Date.now() + 1000 * clock.dataset.secondsLeft;
    tick();
  }

  function showState() {
    const busy = [...awaited.values()].some(({ action }) => action !== "type" && action !== "refresh");
    root.setAttribute("aria-busy", busy);
    Object.assign(root.querySelector("[data-warning]"), { textContent: warning, hidden: !warning });
  }

  function tick() {
    if (!deadline) return;
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const text = new Date(1000 * seconds).toISOString().slice(seconds < 3600 ? 14 : 12, 19);
    root.querySelector("[data-seconds-left]").textContent = text;
    if (!seconds) {
      deadline = null;
      send("time"); // Python looks at its own clock, and ends the test if it agrees
    }
  }

  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", ({ target }) => {
    if (target.type === "file") return target.files.length && upload(target, (base64) => send("load", base64));
    for (const other of root.querySelectorAll("input[type=checkbox]")) {
      const clash = other.name === target.name && "alone" in other.dataset !== "alone" in target.dataset;
      if (clash && target.checked) other.checked = false;
    }
    send("type", "", edited(root, target));
  });
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && connection.openLink?.(link.getAttribute("href"))) event.preventDefault();
    const button = event.target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    if (button.dataset.print) print(button.dataset.print);
    else if ("choose" in button.dataset) root.querySelector("input[type=file]").click();
    else if ("stop" in button.dataset) connection.stop?.();
    else send(button.dataset.action, button.value, edited(root));
  });
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key === "Enter" && target.matches("textarea")) {
      event.preventDefault();
      return breakLine(target);
    }
    let control;
    if (key === "Enter" && !event.shiftKey && !target.matches("button, a, summary")) {
      control = (target.closest("[data-group]") ?? root).querySelector("[data-default]");
    } else if (/^[a-z]$/i.test(key) && !target.matches(TEXT_BOXES)) {
      control = root.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
    }
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    if (!event.repeat) control.click();
  });

  if (Object.keys(edited(root)).length) send("type", "", edited(root));
  draw(connection.page);
  connection.onPage(draw);
  const ticker = setInterval(tick, 250);
  // Another notebook or tab may have changed things while this one was out of sight.
  let inSight = false;
  const refresh = () => inSight && !document.hidden && send("refresh");
  const watcher = new IntersectionObserver((entries) => refresh((inSight = entries.at(-1).isIntersecting)));
  watcher.observe(root);
  document.addEventListener("visibilitychange", refresh);

  return {
    root,
    // The host's own words, such as why nothing is being saved. "" takes them away.
    warn(text) {
      warning = text;
      showState();
      if (text && root.contains(document.activeElement)) bringIntoView(root, "[data-warning]");
    },
    close() {
      clearInterval(ticker);
      watcher.disconnect();
      document.removeEventListener("visibilitychange", refresh);
    },
  };
}
