const loaded = new Map();

// A file that the build prepared. A failure is not remembered, so asking again tries again.
export async function load(name) {
  if (!loaded.has(name)) {
    const response = await fetch(new URL(`${name}.json`, import.meta.url));
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    loaded.set(name, await response.json());
  }
  return loaded.get(name);
}
