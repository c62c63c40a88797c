// Whatever is still too wide for the screen scrolls sideways. It is marked, so that it says so, once, and so
// that the keyboard can reach it.

const article = document.querySelector("article");
const MAY_SCROLL = "pre, table, div, .srm-displayed";

function mark() {
  const boxes = [...article.querySelectorAll(MAY_SCROLL)].filter((box) => !box.closest(".srm-board"));
  const cut = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX === "auto");
  for (const box of boxes) {
    const scrolls = cut.includes(box) && !cut.some((other) => other !== box && box.contains(other));
    if (scrolls === "scrolls" in box.dataset) continue;
    box.toggleAttribute("data-scrolls", scrolls);
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

let due;
function markSoon() {
  cancelAnimationFrame(due);
  due = requestAnimationFrame(mark);
}

new ResizeObserver(markSoon).observe(article);
document.fonts.addEventListener("loadingdone", markSoon);
article.addEventListener("srm-redrawn", markSoon);
