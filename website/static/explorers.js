// Stands in for the kernel: hands the notebooks' own board the scene prepared for the controls' setting.

import { board, settingsOf } from "./board.js";
import { load } from "./load.js";
import { slider } from "./slider.js";

// What srmlib.core.numerals' pattern takes for a number, in the forms that the lessons print; else NaN.
function numberIn(text, unsigned) {
  const [, sign, rest] = text.match(/^([-+]?) ?\$? ?(.*)$/);
  const [, digits, percent] = rest.match(/^([\d.,]+) ?(%?)$/) ?? [];
  if (!digits || !new RegExp(`^${unsigned}$`).test(rest) || (percent && text.includes("$"))) return NaN;
  const grouped = !percent && /^[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(digits);
  return Number(`${sign}${digits.replaceAll(",", grouped ? "" : ".")}${percent && "e-2"}`);
}

export async function readNumber(typed) {
  const notation = await load("explorers/notation").catch(() => null);
  if (!notation) return "That could not be read. Check your connection, and try again.";
  const text = [...typed].map((character) => notation.respellings[character] ?? character).join("");
  const [top, bottom = 1, more] = text.split("/").map((part) => numberIn(part.trim(), notation.unsigned));
  if (more === undefined && Number.isFinite(top / bottom)) return top / bottom;
  return "Type one number, in a form such as 0.25, 25%, 1/4 or $2,700.";
}

async function start(explorer) {
  const trouble = explorer.querySelector(":scope > .srm-refusal");
  const el = explorer.querySelector(".srm-board");
  const controls = [...explorer.querySelectorAll("[data-stops], select")];
  const setting = () => {
    const position = (control) => control.selectedIndex ?? control.querySelector("[type=range]").value;
    return ["scene", ...controls.map(position)].join("-");
  };
  let view;

  async function update() {
    const wanted = setting();
    view?.expect(settingsOf(explorer));
    const scene = await load(`explorers/${explorer.dataset.explorer}/${wanted}`).catch(() => null);
    if (wanted !== setting()) return; // a control has moved on since
    el.hidden = !scene;
    trouble.hidden = Boolean(scene);
    if (!scene) return;
    view ??= board(el, Number(explorer.dataset.start), readNumber, () => {});
    view.draw(scene);
  }

  for (const control of controls) {
    const { label, stops, value } = control.dataset;
    if (stops) slider(control, readNumber, update).configure({ label, stops: JSON.parse(stops) }, Number(value));
    else control.onchange = update;
  }
  await update();
}

const explorers = [...document.querySelectorAll(".srm-explorer")];
await Promise.all(explorers.map(start));
// An explorer that has just appeared may have pushed the linked heading down the page.
if (explorers.length) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
