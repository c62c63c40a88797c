// Deals prepared questions, and shows the feedback that was written for the choice picked.

import { load } from "./load.js";

function start(page) {
  const topic = page.querySelector("select");
  const form = page.querySelector("form");
  const trouble = page.querySelector(".srm-trouble");
  const score = page.querySelector(".srm-score");
  const decks = new Map();
  let [requests, number, right, attempted] = [0, 0, 0, 0];
  let counted = false;

  // Each item comes up once, in random order, before any comes up again.
  function deal(name, items) {
    if (!decks.get(name)?.length) decks.set(name, [...items]);
    const deck = decks.get(name);
    return deck.splice(Math.floor(Math.random() * deck.length), 1)[0];
  }

  function count(isRight) {
    if (counted) return;
    counted = true;
    [right, attempted] = [right + isRight, attempted + 1];
    const figures = score.querySelectorAll("b");
    [figures[0].textContent, figures[1].textContent] = [right, attempted];
    score.hidden = false;
  }

  async function next({ focus }) {
    const request = ++requests;
    const family = deal(`topic ${topic.value}`, topic.value.split(" "));
    const variants = await load(`questions/${family}`).catch(() => null);
    if (request !== requests) return;
    trouble.hidden = Boolean(variants);
    form.innerHTML = variants ? deal(family, variants) : "";
    if (!variants) return;
    counted = false;
    form.querySelector("h2 span").textContent = ++number;
    form.querySelector(".srm-solution").ontoggle = () => count(false);
    if (focus) form.querySelector("h2").focus();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const feedback = form.querySelector(`template[data-choice="${form.elements.choice.value}"]`).content;
    form.querySelector("[role=status]").replaceChildren(feedback.cloneNode(true));
    count(Boolean(feedback.querySelector(".srm-right")));
  };
  form.onchange = () => form.querySelector("[role=status]").replaceChildren();
  page.addEventListener("click", (event) => event.target.name === "next" && next({ focus: true }));
  topic.onchange = () => next({ focus: false });
  page.hidden = false;
  next({ focus: false });
}

document.querySelectorAll(".srm-practice").forEach(start);
