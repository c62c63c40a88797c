// What a widget needs to live in a Jupyter cell, where X cuts the cell and 0 0 restarts the kernel.

const KEEPER = ".srm-keeps-keys";

// No key pressed inside `el` reaches Jupyter, a click on it keeps the focus, and Escape returns to the cell.
export function keepKeys(el) {
  el.classList.add("srm-keeps-keys");
  if (!el.hasAttribute("tabindex")) el.tabIndex = -1;
  if (window.srmKeepsKeys) return; // each widget brings its own copy of this script
  window.srmKeepsKeys = true;
  const held = new WeakMap(); // for each notebook, the widget and control that last had the focus

  function onKey(event) {
    const keeper = event.target.closest?.(KEEPER);
    if (!keeper) return;
    const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
    const runs = event.shiftKey && event.key === "Enter" && !event.target.matches(":read-write");
    // It must be on the focused element itself, which is what Jupyter's shortcuts select.
    if (saves || runs) delete event.target.dataset.lmSuppressShortcuts;
    else event.target.dataset.lmSuppressShortcuts = "true";
    if (runs || ["Escape", "Tab"].includes(event.key)) held.delete(keeper.closest(".jp-Notebook"));
    if (event.key === "Escape") keeper.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  // Coming back from another tab, JupyterLab gives the focus to the cell instead of the control.
  function onFocus({ target }) {
    const notebook = target.closest?.(".jp-Notebook");
    if (!notebook || target === notebook) return;
    const keeper = target.closest(KEEPER);
    const last = held.get(notebook);
    if (keeper) held.set(notebook, { keeper, control: target });
    else if (last && target.contains(last.keeper)) {
      (last.control.isConnected ? last.control : last.keeper).focus({ preventScroll: true });
    } else held.delete(notebook);
  }

  function onPress({ target }) {
    if (!target.closest?.(KEEPER)) held.delete(target.closest?.(".jp-Notebook"));
  }

  addEventListener("keydown", onKey, true);
  addEventListener("focusin", onFocus);
  addEventListener("pointerdown", onPress, true);
}

// Calls `callback` when the widget's kernel restarts, dies or is shut down.
export function whenKernelGoes(model, callback) {
  const kernel = model.widget_manager?.kernel;
  kernel?.statusChanged?.connect((_, status) => /restarting|terminating|dead/.test(status) && callback());
  kernel?.disposed?.connect(() => callback());
}

// The first child of a CourseWidget. widget.css shows it, and hides the rest, once the kernel has gone.
export function renderCaretaker({ model, el }) {
  keepKeys(el);
  el.classList.add("srm-caretaker");
  el.setAttribute("role", "alert");
  el.textContent =
    "Python has stopped or restarted, so this is no longer live. " +
    "To bring it back, choose Run ▸ Run All Cells.";
  whenKernelGoes(model, () => el.classList.add("srm-gone"));
}
