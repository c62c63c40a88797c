// Stands in for the kernel: hands the notebooks' own board the scene prepared for the controls' setting.

import board from "./board.js";
import { load } from "./load.js";

async function start(explorer) {
  const controls = [...explorer.querySelectorAll(".srm-controls :is(input, select)")];
  const trouble = explorer.querySelector(".srm-trouble");
  const el = explorer.querySelector(".srm-board");
  const state = { value: Number(explorer.dataset.start) };
  const listeners = {};
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    on: (event, listener) => (listeners[event] = listener),
    save_changes() {},
  };
  const setting = () => ["scene", ...controls.map((control) => control.value)].join("-");

  async function update() {
    for (const slider of controls.filter((control) => control.dataset.texts)) {
      const text = slider.dataset.texts.split("|")[slider.value];
      slider.nextElementSibling.textContent = text;
      slider.setAttribute("aria-valuetext", text);
    }
    const wanted = setting();
    const scene = await load(`explorers/${explorer.dataset.explorer}/${wanted}`).catch(() => null);
    if (wanted !== setting()) return; // a control has moved on since
    // The last setting's numbers must not stay on show under this one's controls.
    el.hidden = !scene;
    trouble.hidden = Boolean(scene);
    if (!scene) return;
    state.scene = scene;
    if (listeners["change:scene"]) listeners["change:scene"]();
    else board.render({ model, el });
  }

  for (const control of controls) control.oninput = update;
  explorer.querySelector(".srm-controls").hidden = false;
  await update();
}

const explorers = [...document.querySelectorAll(".srm-explorer")];
await Promise.all(explorers.map(start));
// An explorer that has just appeared may have pushed the linked heading down the page.
if (explorers.length) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
