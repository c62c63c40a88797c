// A JupyterLab plug-in for people who read a notebook rather than write one.
// It imports nothing, so it needs no build: the last lines are all that JupyterLab's loader asks for.
// It is not in a folder named static, which browsers are told to keep for a year, through any upgrade.
{
  const STYLE = `
    /* A plain ipywidget without its kernel would show stale numbers and broken links, and no words. */
    .jp-OutputArea-output > .jupyter-widgets-disconnected.jupyter-widgets:not(.srm-keeps-keys) {
      & > * { display: none !important; }
      &::before {
        content: "Python has stopped or restarted, so this is no longer live. To bring it back, choose Run ▸ Run All Cells.";
        border-left: 3px solid #bf6a00;
        color: var(--jp-content-font-color0);
        font: var(--jp-content-font-size1) var(--jp-content-font-family);
        padding: 0.6em 0.7em;
      }
    }
    /* A table that is cut off between two columns looks complete. */
    @media (width < 1000px) {
      .jp-RenderedHTMLCommon table.dataframe { font-size: 0.82em; }
      .jp-RenderedHTMLCommon table.dataframe :is(td, th) { padding-inline: 0.3em; }
    }`;

  // Has `instead(notebook, run)` carry out the commands whose names match.
  function intercept(app, names, instead) {
    const execute = app.commands.execute.bind(app.commands);
    app.commands.execute = (id, args) => {
      const notebook = app.shell.currentWidget?.content;
      const run = () => execute(id, args);
      return names.test(id) && notebook?.activeCell ? instead(notebook, run) : run();
    };
  }

  // Run All goes to the last cell, which is far from the question or the test that the reader is on.
  function keepPlace(notebook, run) {
    const active = notebook.activeCellIndex;
    holdStill(notebook);
    notebook.scrollToItem = async () => {};
    try {
      return run();
    } finally {
      delete notebook.scrollToItem;
      notebook.activeCellIndex = active;
    }
  }

  // A cell for the reader's own code must stay editable, so Jupyter would let M, R or a digit turn it into text.
  async function keepType({ activeCell: { model } }, run) {
    if (model.type !== "code" || model.getMetadata("deletable") !== false) return run();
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
    // A press on a slider, or on the picture that it draws, gives the slider the keys.
    function onPress({ target }) {
      const widget = target.closest?.(".widget-slider, .widget-interact .widget-output");
      const handle = (widget?.closest(".widget-output")?.parentElement ?? widget)?.querySelector(".noUi-handle");
      if (handle && !target.isContentEditable) {
        addEventListener("pointerup", () => handle.focus({ preventScroll: true }), { once: true });
      }
    }
    addEventListener("keydown", onKey, true);
    addEventListener("pointerdown", onPress, true);
  }

  const plugin = {
    id: "srmlib:reading",
    autoStart: true,
    activate(app) {
      document.head.appendChild(document.createElement("style")).textContent = STYLE;
      intercept(app, /^notebook:run-all-(cells|below)$/, keepPlace);
      intercept(app, /^notebook:change-cell-to-/, keepType);
      keepReadOnlyProseShut(app);
      keepKeysInPlainWidgets();
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.srmlib = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
}
