// A JupyterLab plug-in for people who read a notebook rather than write one.
// It imports nothing, so it needs no build: the last lines are all that JupyterLab's loader asks for.
{
  // Run All goes to the last cell, which is far from the question or the test that the reader is on.
  function keepPlaceOnRunAll(app) {
    const execute = app.commands.execute.bind(app.commands);
    app.commands.execute = (id, args) => {
      const notebook = app.shell.currentWidget?.content;
      if (id !== "notebook:run-all-cells" || !notebook?.scrollToItem) return execute(id, args);
      const active = notebook.activeCellIndex;
      holdStill(notebook);
      notebook.scrollToItem = async () => {};
      try {
        return execute(id, args);
      } finally {
        delete notebook.scrollToItem;
        notebook.activeCellIndex = active;
      }
    };
  }

  // Outputs shrink and grow as they are run. Keep the top cell where it is, until something else scrolls.
  function holdStill({ outerNode: pane, viewportNode: cells, widgets }) {
    const edge = () => pane.getBoundingClientRect().top;
    const anchor = widgets.find(({ node }) => node.getBoundingClientRect().bottom > edge() + 1)?.node;
    if (!anchor) return;
    const offset = () => anchor.getBoundingClientRect().top - edge();
    const wanted = offset();
    let left = pane.scrollTop;
    const resizes = new ResizeObserver(() => {
      if (!anchor.offsetHeight || onScroll()) return;
      pane.scrollTop += offset() - wanted;
      left = pane.scrollTop;
    });
    function onScroll() {
      if (Math.abs(offset() - wanted) < 1) left = pane.scrollTop; // the browser has held it itself
      const forced = pane.scrollTop < left && pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
      if (pane.scrollTop === left || forced) return false;
      resizes.disconnect();
      pane.removeEventListener("scroll", onScroll);
      return true;
    }
    resizes.observe(cells);
    pane.addEventListener("scroll", onScroll);
  }

  // A double click or Enter opens a Markdown cell's source, with any folded answer in it.
  function keepReadOnlyProseShut(app) {
    const shut = () => {
      const cell = app.shell.currentWidget?.content?.activeCell;
      if (cell?.model.type === "markdown" && cell.readOnly) cell.showEditorForReadOnly = false;
    };
    for (const type of ["dblclick", "keydown"]) addEventListener(type, shut, true);
  }

  // The course's own widgets keep their keys anywhere. This does as much for plain ipywidgets.
  function keepKeysInPlainWidgets() {
    function onKey({ target, key, ctrlKey, metaKey }) {
      if (!target.closest?.(".jupyter-widgets") || target.closest(".srm-keeps-keys")) return;
      target.toggleAttribute("data-lm-suppress-shortcuts", /^(.|Arrow.*)$/.test(key) && !ctrlKey && !metaKey);
      if (key === "Escape") target.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
    function onPress({ target }) {
      const handle = target.closest?.(".noUi-target")?.querySelector(".noUi-handle");
      if (handle) addEventListener("pointerup", () => handle.focus({ preventScroll: true }), { once: true });
    }
    addEventListener("keydown", onKey, true);
    addEventListener("pointerdown", onPress, true);
  }

  const plugin = {
    id: "srmlib:reading",
    autoStart: true,
    activate(app) {
      keepPlaceOnRunAll(app);
      keepReadOnlyProseShut(app);
      keepKeysInPlainWidgets();
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.srmlib = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
}
