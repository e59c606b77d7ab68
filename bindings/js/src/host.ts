// Node or a browser. Node's modules are not imported, so that a bundler never looks for them.

export const node = typeof process === 'object' && 'getBuiltinModule' in process ? process : undefined;

let base: string | undefined;

/** For a worker, whose own address is not the page's. */
export function resolvePathsFrom(page: string | undefined): void {
  base = page;
}

/** A path is from the working directory in Node, and from the page in a browser. */
export function toUrl(location: string | URL): URL {
  if (location instanceof URL) return location;
  if (!node) return new URL(location, base ?? globalThis.document?.baseURI ?? globalThis.location.href);
  return /^(file|https?):\/\//.test(location) ? new URL(location) : node.getBuiltinModule('url').pathToFileURL(location);
}

/** The names in a folder, with a final slash for a folder. Only Node can list one, on its own disk. */
export function listFolder(url: URL): string[] | undefined {
  if (!node || url.protocol !== 'file:') return undefined;
  try {
    const entries = node.getBuiltinModule('fs').readdirSync(url, { withFileTypes: true });
    return entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
  } catch {
    return undefined;
  }
}

/** Throws if the file cannot be had. */
export async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === 'file:') {
    const files = node.getBuiltinModule('fs/promises');
    // A device or a pipe might never end.
    if (!(await files.stat(url)).isFile()) throw new Error('it is not a file');
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Development servers answer any unknown path with the app's own page.
  if (/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 100))))
    throw new Error('the server sent an HTML page in its place');
  return bytes;
}
