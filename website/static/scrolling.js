// Whatever is too wide for the screen scrolls sideways, so the keyboard must be able to reach it.

const SCROLLERS = "pre, table, .table-wrapper, .math.block, :is(p, ul, ol):has(math), .cell_output, .cell_output div";

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

const article = document.querySelector("article");
function watch() {
  sizes.disconnect();
  article.querySelectorAll(SCROLLERS).forEach((element) => sizes.observe(element));
}
watch();
document.fonts.ready.then(watch);
addEventListener("load", watch);
const questions = article.querySelector(".srm-practice form");
if (questions) new MutationObserver(watch).observe(questions, { childList: true });
