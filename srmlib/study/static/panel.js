// Shows the page that Python wrote, and reports presses and typing. Nothing is marked or decided here.

const SILENCE_MS = 5000;
const FIRST_CONTROL = "h3[tabindex], input, .srm-buttons button";
const HELP = ".srm-hint, .srm-solution, .srm-error";

// Change only what differs, so that the focus, the caret and half-typed text stay where they are.
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, position) => {
    const present = old.childNodes[position];
    if (!present) return old.append(node);
    if (present.isEqualNode(node)) return;
    if (present.nodeName !== node.nodeName || !node.attributes) return present.replaceWith(node);
    for (const name of present.getAttributeNames()) if (!node.hasAttribute(name)) present.removeAttribute(name);
    for (const { name, value } of node.attributes) {
      if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    }
    morph(present, node);
  });
}

function contents(root, only) {
  const boxes = {};
  for (const input of root.querySelectorAll("input")) {
    if (only && input.name !== only) continue;
    boxes[input.name] ??= [];
    if (input.checked || !["radio", "checkbox"].includes(input.type)) boxes[input.name].push(input.value);
  }
  return Object.fromEntries(Object.entries(boxes).map(([name, values]) => [name, values.join(", ")]));
}

function moveFocus(root, selector) {
  const matches = [...root.querySelectorAll(selector)];
  const target = matches.find((match) => match.checked && match.name === matches[0].name) ?? matches[0];
  (target ?? root).focus();
}

// Left to the browser, a link to a lesson would load a second JupyterLab. Its own handler opens a tab in this one.
async function openInJupyter(href, { resolver, linkHandler }) {
  const [file, heading] = href.split("#");
  const link = document.body.appendChild(document.createElement("a"));
  linkHandler.handleLink(link, decodeURIComponent(await resolver.resolveUrl(file)), heading && `#${heading}`);
  link.click();
  link.remove();
}

// JupyterLab's own viewer may not open the print dialog, but a frame of this page may.
function print(html) {
  document.querySelector("iframe.srm-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "srm-print", srcdoc: html });
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

function render({ model, el }) {
  // A form, so that its radio buttons are not grouped with those of another question.
  const root = Object.assign(document.createElement("form"), { className: "srm-study", tabIndex: -1 });
  root.classList.add("mathjax_ignore");
  el.append(root);
  const view = Math.random();
  const awaited = new Map(); // each unanswered message, and what had the focus when it was sent
  let sent = 0;
  let scene, silence, deadline;

  function send(action, value = "", boxes = {}) {
    const id = `${view}/${++sent}`;
    awaited.set(id, document.activeElement);
    const warn = () => action !== "refresh" && root.classList.add("srm-unanswered");
    if (action !== "refresh") silence ??= setTimeout(warn, SILENCE_MS);
    try {
      model.send({ id, scene, action, value, boxes });
    } catch {
      warn(); // the kernel has been restarted
    }
  }

  function draw() {
    const page = model.get("page");
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const fresh = Object.assign(document.createElement("div"), { innerHTML: page.html });
    const sameScene = page.scene === scene;
    const helpBefore = [...root.querySelectorAll(HELP)].map((note) => note.textContent);
    if (sameScene) morph(root, fresh);
    else root.replaceChildren(...fresh.childNodes);
    scene = page.scene;

    const focusedWhenSent = awaited.get(page.reply);
    if (focusedWhenSent) {
      for (const id of awaited.keys()) if (awaited.delete(id) && id === page.reply) break;
      silence = void clearTimeout(silence);
      root.classList.remove("srm-unanswered");
      if (!awaited.size) showSavedAnswers();
    }
    if (focused && !focused.isConnected) moveFocus(root, page.focus ?? FIRST_CONTROL);
    else if (focused && page.focus && focused === focusedWhenSent) moveFocus(root, page.focus);
    if (focused) {
      const newHelp = [...root.querySelectorAll(HELP)].find((note) => !helpBefore.includes(note.textContent));
      (sameScene ? newHelp : root.querySelector("h3"))?.scrollIntoView({ block: "nearest" });
    }

    const clock = root.querySelector("[data-seconds-left]");
    deadline = clock && Date.now() + 1000 * clock.dataset.secondsLeft;
    tick();
  }

  function showSavedAnswers() {
    for (const input of root.querySelectorAll("input")) {
      if (input.type === "text" && input.value !== input.defaultValue) input.value = input.defaultValue;
      input.checked = input.defaultChecked;
    }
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
    for (const other of root.querySelectorAll("input[type=checkbox]")) {
      const clash = other.name === target.name && "alone" in other.dataset !== "alone" in target.dataset;
      if (clash && target.checked) other.checked = false;
    }
    send("type", "", contents(root, target.name));
  });
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='../']");
    const jupyter = model.widget_manager?.rendermime;
    if (link && jupyter?.resolver && jupyter.linkHandler) {
      event.preventDefault();
      openInJupyter(link.getAttribute("href"), jupyter);
    }
    const button = event.target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    if (button.dataset.print) print(button.dataset.print);
    else send(button.dataset.action, button.value, contents(root));
  });
  root.addEventListener("keydown", (event) => {
    // Keep plain keys from JupyterLab, where A adds a cell and D D deletes one; leave it Ctrl+S and the like.
    const forJupyter = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
    root.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
    if (forJupyter || event.isComposing) return;
    event.stopPropagation();
    let control;
    if (event.key === "Enter" && event.target.matches("input")) {
      control = (event.target.closest("[data-group]") ?? root).querySelector("[data-default]");
    } else if (/^[a-z]$/i.test(event.key) && !event.target.matches("input[type=text]")) {
      control = root.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
    }
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    if (!event.repeat) control.click();
  });

  model.on("change:page", draw);
  draw();
  const ticker = setInterval(tick, 250);
  // Another notebook may have changed things while this one was out of sight.
  const watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && send("refresh"));
  watcher.observe(root);
  return () => {
    model.off("change:page", draw);
    clearInterval(ticker);
    watcher.disconnect();
  };
}

export default { render };
