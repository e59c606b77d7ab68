/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * The page takes all text this way, and never as markup.
 * @type {(tag: string, textContent: string, className?: string) => HTMLElement}
 */
export const withText = (tag, textContent, className = '') =>
  Object.assign(document.createElement(tag), { textContent, className });

/** @type {(name: string, bytes: Uint8Array) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
