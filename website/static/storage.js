// The learner's progress file, kept in IndexedDB.

const SHELF = "files";
const NAME = "progress.sqlite3";

function open(root) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(`srmlib ${new URL(root).pathname}`);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Gives a function that runs a job on the file at `path`, and says whether the browser has kept the file.
// One transaction spans reading, the job and writing, so tabs take turns and neither overwrites the other.
export function keepFile(root, FS, path) {
  const same = (one, other) => one && other && indexedDB.cmp(one, other) === 0;
  let database, lastStored;

  function transact(job) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(SHELF, "readwrite");
      const shelf = transaction.objectStore(SHELF);
      shelf.get(NAME).onsuccess = ({ target: { result: stored } }) => {
        if (stored?.length && !same(stored, lastStored)) FS.writeFile(path, (lastStored = stored));
        job();
        const now = FS.analyzePath(path).exists ? FS.readFile(path) : null;
        if (now?.length && !same(now, stored)) shelf.put(now, NAME);
        transaction.oncomplete = () => resolve((lastStored = now));
      };
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return async function withFile(job) {
    let done, result, failure;
    function run() {
      done = true;
      try {
        result = job();
      } catch (error) {
        failure = error;
      }
    }
    let kept = true;
    try {
      database ??= await open(root);
      await transact(run);
    } catch {
      kept = false;
      database?.close();
      database = null; // a browser may close it behind a page's back, so the next job opens it again
      if (!done) run();
    }
    if (failure) throw failure;
    return { result, kept };
  };
}
