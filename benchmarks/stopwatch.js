// Times the next input event until the cell's pictures have changed, been decoded and been laid out.
(cell) => {
  window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 30000, new Error("The pictures did not change."));
    let start;
    const done = new AbortController();
    for (const type of ["keydown", "input", "pointermove"]) {
      addEventListener(type, () => (start ??= performance.now()), { capture: true, signal: done.signal });
    }
    const before = cell.querySelector("img");
    const observer = new MutationObserver(async (changes) => {
      const image = cell.querySelector("img");
      const live = changes.some((change) => change.target.closest?.(".srm-panels"));
      if (start === undefined || !(live || (image && image !== before))) return;
      observer.disconnect();
      done.abort();
      await image?.decode();
      cell.getBoundingClientRect();
      resolve((performance.now() - start) / 1000);
    });
    observer.observe(cell, { subtree: true, childList: true, attributes: true });
  });
};
