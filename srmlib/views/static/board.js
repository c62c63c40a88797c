// Displays a scene that Python computed. Everything here is a look-up by the cursor's index.

const LAYOUT = `
  <div class="srm-cursor">
    <label><span></span><input type="text" inputmode="decimal" size="7"></label>
    <input type="range" min="0" step="1" data-lm-suppress-shortcuts="true">
  </div>
  <p class="srm-readout tex2jax_ignore mathjax_ignore" role="status"></p>
  <div class="srm-panels"></div>`;

function nearest(values, target) {
  let best = 0;
  values.forEach((value, index) => {
    if (Math.abs(value - target) < Math.abs(values[best] - target)) best = index;
  });
  return best;
}

function showMark(group, change, index) {
  if (change.text) group.querySelector("text").textContent = change.text[index];
  if (change.shift) {
    const shift = change.shift[index];
    group.style.visibility = shift ? "" : "hidden";
    if (shift) group.setAttribute("transform", `translate(${shift})`);
  }
  if (change.shown) {
    group.querySelectorAll("use").forEach((dot, position) => {
      dot.style.visibility = change.shown[index][position] === "1" ? "" : "hidden";
    });
  }
}

function render({ model, el }) {
  el.classList.add("srm-board");
  el.innerHTML = LAYOUT;
  const [box, range] = el.querySelectorAll("input");
  const holder = el.querySelector(".srm-panels");
  let scene = { panels: [] };
  let index = 0;
  let pending;
  let typing = false;

  function show(next) {
    index = Math.max(0, Math.min(scene.stops.length - 1, next));
    const value = scene.stops[index];
    const padded = value.toFixed(2);
    const text = scene.stops.at(-1) <= 1 && Number(padded) === value ? padded : value;
    if (!typing) box.value = text;
    range.value = index;
    range.setAttribute("aria-valuetext", text);
    el.querySelector(".srm-readout").textContent = scene.readout[index];
    scene.panels.forEach((panel, position) => {
      for (const group of holder.children[position].querySelectorAll("[data-mark]")) {
        showMark(group, panel.table[group.dataset.mark], index);
      }
    });
  }

  function send(value) {
    clearTimeout(pending);
    pending = undefined;
    model.set("value", value);
    model.save_changes();
  }

  // The kernel hears of a move only once it pauses, so dragging never waits for Python.
  function move(next) {
    typing = false;
    show(next);
    clearTimeout(pending);
    pending = setTimeout(send, 150, scene.stops[index]);
  }

  function addPanel() {
    const figure = holder.appendChild(document.createElement("div"));
    const position = holder.children.length - 1;
    figure.setAttribute("role", "img");
    const drag = (event) => {
      const handles = scene.panels[position].handles;
      if (!handles || event.buttons !== 1) return;
      const toPicture = figure.firstChild.getScreenCTM().inverse();
      move(nearest(handles, new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture).x));
    };
    figure.onpointerdown = (event) => {
      figure.setPointerCapture(event.pointerId);
      drag(event);
    };
    figure.onpointermove = (event) => figure.hasPointerCapture(event.pointerId) && drag(event);
    figure.onpointerup = (event) => event.pointerType === "mouse" && range.focus({ preventScroll: true });
    return figure;
  }

  function draw() {
    const before = scene;
    const value = pending ? before.stops[index] : model.get("value");
    scene = model.get("scene");
    while (holder.children.length > scene.panels.length) holder.lastChild.remove();
    scene.panels.forEach((panel, position) => {
      const figure = holder.children[position] ?? addPanel();
      if (panel.svg !== before.panels[position]?.svg) figure.innerHTML = panel.svg;
      figure.setAttribute("aria-label", panel.title);
      figure.className = panel.handles ? "srm-draggable" : "";
    });
    el.querySelector("label span").textContent = scene.label;
    range.setAttribute("aria-label", `${scene.label} slider`);
    range.max = scene.stops.length - 1;
    show(nearest(scene.stops, value));
  }

  range.oninput = () => move(Number(range.value));
  box.dataset.lmSuppressShortcuts = "true";
  box.onkeydown = (event) => {
    if (event.key === "Enter") box.onchange(); // JupyterLab cancels the change that Enter would cause
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(index + step);
  };
  box.oninput = () => (typing = true);
  box.onchange = () => {
    typing = false;
    const text = box.value.replace(/\s/g, "").replace(/^0?,/, "0.").replaceAll(",", "").replace(/%$/, "e-2");
    const typed = text === "" ? NaN : Number(text);
    if (!Number.isFinite(typed)) return show(index);
    show(nearest(scene.stops, typed));
    send(typed);
  };
  model.on("change:scene", draw);
  model.on("change:value", () => show(nearest(scene.stops, model.get("value"))));
  draw();
}

export default { render };
