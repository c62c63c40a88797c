// node in_pyodide.mjs PYODIDE_FOLDER STDLIB_ZIP CODE [MOUNT_POINT FOLDER]...
// Runs Python code in the browser's own interpreter, which alone can write bytecode for it.

import { pathToFileURL } from "node:url";

const [folder, stdLibURL, code, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// The same bytes at every build, and none spent on the columns of a traceback.
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
while (mounts.length) pyodide.mountNodeFS(...mounts.splice(0, 2));
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
