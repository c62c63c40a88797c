// The site's files on this device, each under its address and fingerprint, so that a new release downloads
// only what has changed. Not a module, as both workers load it and not every service worker can import one.

self.Kept = class {
  constructor(root) {
    this.root = root;
  }

  open() {
    return caches.open(`srmlib ${this.root}`);
  }

  key({ path, fingerprint }) {
    return new URL(`${path}?${fingerprint}`, this.root).href;
  }

  async find(file) {
    return (await this.open()).match(this.key(file));
  }

  // The file, downloaded unless it is here. The lock keeps two tabs or workers from both downloading it.
  obtain(file, options, onBytes) {
    return navigator.locks.request(this.key(file), async () => {
      const found = await this.find(file);
      if (found) return found;
      const response = await this.download(file, options, onBytes);
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
      const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
      if (!hex.startsWith(file.fingerprint)) throw new Error(`${file.path} is not of this release`);
      await (await this.open()).put(this.key(file), response.clone());
      return response;
    });
  }

  async download({ path }, options, onBytes) {
    const response = await fetch(new URL(path, this.root), options);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      onBytes?.(read.value.length);
    }
    return new Response(new Blob(chunks), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  }
};
