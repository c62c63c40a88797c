// The site's files on this device, each under its address and fingerprint, so that a new release downloads
// only what has changed. Not a module, as not every browser lets a service worker import one.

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

  // The "current" or the "next" release: the fingerprint of each of its files, by path.
  async release(which) {
    return (await (await this.open()).match(`${this.root}${which}-release`))?.json();
  }

  async record(which, release) {
    await (await this.open()).put(`${this.root}${which}-release`, new Response(JSON.stringify(release)));
  }

  async keepOnly(files) {
    const [cache, wanted] = [await this.open(), new Set(files.map((file) => this.key(file)))];
    const outdated = (await cache.keys()).filter(({ url }) => url.includes("?") && !wanted.has(url));
    await Promise.all(outdated.map((request) => cache.delete(request)));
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
