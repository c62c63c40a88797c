// Small notes from one visit to the next. Where the browser keeps none, the screens say so.

const prefix = `srmlib ${new URL("..", import.meta.url).pathname} `;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    return null;
  }
}

export function note(name, value) {
  try {
    if (value) localStorage.setItem(prefix + name, JSON.stringify(value));
    else localStorage.removeItem(prefix + name);
  } catch {}
}
