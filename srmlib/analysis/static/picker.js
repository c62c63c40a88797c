// Hands a chosen file to Python one piece at a time, as Python asks for each.

function render({ model, el }) {
  el.innerHTML = '<label><b>File of scores</b> <input type="file" accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls"></label>';
  const input = el.querySelector("input");
  let file;
  let id;

  input.onclick = () => (input.value = ""); // so that choosing a corrected file of the same name counts
  input.onchange = () => {
    if (!input.files.length) return;
    [file] = input.files;
    id = String(Math.random());
    model.send({ event: "chosen", id, name: file.name, size: file.size });
  };
  async function answer(wanted) {
    if (wanted.id !== id) return;
    try {
      const piece = await file.slice(wanted.start, wanted.end).arrayBuffer();
      model.send({ event: "piece", id: wanted.id }, undefined, [piece]);
    } catch {
      model.send({ event: "unreadable", id: wanted.id });
    }
  }
  model.on("msg:custom", answer);
  return () => model.off("msg:custom", answer);
}

export default { render };
