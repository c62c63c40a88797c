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
      notebook.scrollToItem = async () => {};
      try {
        return execute(id, args);
      } finally {
        delete notebook.scrollToItem;
        notebook.activeCellIndex = active;
      }
    };
  }

  // A double click or Enter opens a Markdown cell's source, with any folded answer in it.
  function keepReadOnlyProseShut(app) {
    const shut = () => {
      const cell = app.shell.currentWidget?.content?.activeCell;
      if (cell?.model.type === "markdown" && cell.readOnly) cell.showEditorForReadOnly = false;
    };
    for (const type of ["dblclick", "keydown"]) addEventListener(type, shut, true);
  }

  const plugin = {
    id: "srmlib:reading",
    autoStart: true,
    activate(app) {
      keepPlaceOnRunAll(app);
      keepReadOnlyProseShut(app);
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.srmlib = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
}
