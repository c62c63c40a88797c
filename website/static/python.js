// Starts Pyodide from the files that runtime/bundles.py packed.

import "./kept.js";

export class DownloadError extends Error {}

export async function startPython(root, files, onProgress) {
  const kept = new Kept(root);
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  const arrived = {};

  async function unzip(name) {
    const report = (bytes) => {
      arrived[name] = Math.min(files[name].size, (arrived[name] ?? 0) + bytes);
      onProgress(Object.values(arrived).reduce((sum, size) => sum + size) / total);
    };
    const download = () => kept.download(files[name], {}, report);
    // Where the browser will keep nothing, the course still runs.
    const response = await (async () => kept.obtain(files[name], {}, report))()
      .catch(download)
      .catch((cause) => Promise.reject(new DownloadError(cause.message)));
    report(Infinity);
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
  }

  const responses = Object.fromEntries(Object.keys(files).map((name) => [name, unzip(name)]));
  const script = async (name) => import(URL.createObjectURL(await (await responses[name]).blob()));
  const archive = async (name) => new Uint8Array(await (await responses[name]).arrayBuffer());

  async function boot() {
    const [{ loadPyodide }, core] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
    // Pyodide fetches its other files by name, and only warns if the browser cannot compile one.
    const indexURL = "runtime:/";
    const network = self.fetch;
    self.fetch = (url, ...rest) => responses[String(url).replace(indexURL, "")] ?? network(url, ...rest);
    const refusal = new Promise((_, reject) => {
      const warn = console.warn;
      console.warn = (warning) => (warning instanceof Error ? reject(warning) : warn(warning));
    });
    return Promise.race([loadPyodide({ indexURL, createPyodideModule: core.default }), refusal]);
  }

  const [pyodide, numpy, course] = await Promise.all([
    boot(),
    archive("numpy.tar"),
    archive("course.tar"),
    ...Object.values(responses),
  ]);
  untar(pyodide.FS, numpy, "/numpy");
  untar(pyodide.FS, course, "/course");
  pyodide.runPython("import sys; sys.path[:0] = '/course', '/numpy'");
  return pyodide;
}

// Python's tarfile would take longer than all the imports.
function untar(FS, bytes, folder) {
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (start, length) => decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [folder, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 * (1 + Math.ceil(size / 512));
  }
}
