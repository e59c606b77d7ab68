// Reads what the user drops or picks, with the paths within any folder.

/** @typedef {import('./project.js').Files} Files */

/** @type {(file: File) => Promise<Uint8Array>} */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** @type {(files: Iterable<File>) => Promise<Files>} */
export const readPicked = async (files) =>
  Object.fromEntries(await Promise.all([...files].map(async (file) => [file.name, await bytesOf(file)])));

/** @type {(entry: FileSystemEntry, into: Files) => Promise<void>} */
async function readEntry(entry, into) {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    into[entry.fullPath.slice(1)] = await bytesOf(file);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await readEntry(child, into);
  }
}

/** @type {(transfer: DataTransfer) => Promise<Files>} */
export async function readDropped({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return readPicked(files);
  /** @type {Files} */
  const read = {};
  for (const entry of entries) await readEntry(entry, read);
  return read;
}
