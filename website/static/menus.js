// The theme opens its two drawers by checkboxes, which know only the space bar.

const drawers = [...document.querySelectorAll(".sidebar-toggle")];

addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".sidebar-toggle, .toctree-checkbox")) target.click();
  const open = key === "Escape" && drawers.find((drawer) => drawer.checked);
  if (!open) return;
  open.checked = false;
  open.focus();
});

// An open drawer covers the page, so the next Tab goes into it.
for (const drawer of drawers) {
  const first = document.querySelector(drawer.id === "__toc" ? ".toc-drawer li li a" : ".sidebar-drawer a");
  drawer.onchange = () => drawer.checked && requestAnimationFrame(() => first?.focus());
}
