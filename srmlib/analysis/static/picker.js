// Hands a chosen file to Python one piece at a time, as Python asks for each, and saves what Python sends back.

function initialize({ model }) {
  model.on("msg:custom", ({ download }, buffers) => {
    if (!download) return;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

function render({ model, el }) {
  el.innerHTML =
    '<label><b></b> <input type="file" accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls"></label> <progress hidden></progress>';
  el.style.margin = "0.4em 0";
  el.querySelector("b").textContent = model.get("label");
  const input = el.querySelector("input");
  const progress = el.querySelector("progress");
  let file;
  let id;

  input.onclick = () => (input.value = ""); // so that choosing a corrected file of the same name counts
  input.oncancel = () => {
    const kept = new DataTransfer(); // Python still holds the file, so go on showing its name
    if (file) kept.items.add(file);
    input.files = kept.files;
  };
  input.onchange = () => {
    if (!input.files.length) return;
    [file] = input.files;
    id = String(Math.random());
    model.send({ event: "chosen", id, name: file.name, size: file.size });
  };
  async function answer(wanted) {
    if (!id || wanted.id !== id) return;
    progress.value = wanted.start / file.size;
    progress.hidden = wanted.end >= file.size;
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

export default { initialize, render };
