import { TileloomError } from './errors.js';
import { fetchBytes, listFolder, toUrl } from './host.js';
import type { Runtime } from './runtime.js';

/** By path, with forward slashes. */
export type Files = Record<string, string | Uint8Array>;
export type SavedFiles = Record<string, Uint8Array<ArrayBuffer>>;

const encoder = new TextEncoder();

/** @internal Where a file and all that it refers to come from. */
export class Source {
  /** As the module knows it. */
  readonly path: string;
  readonly #url: URL | undefined;
  readonly #known = new Map<string, Uint8Array | undefined>();
  readonly #failures = new Map<string, unknown>();

  /** With `files`, nothing else is read. */
  constructor(location: string | URL, files?: Files) {
    if (!(location instanceof URL) && (typeof location !== 'string' || location.includes('\n')))
      throw new TypeError("expected a path or a URL; for text, name it: ('a.yaml', { files: { 'a.yaml': text } })");
    if (files instanceof Map) throw new TypeError('files is a plain object; use Object.fromEntries(map)');
    this.#url = files ? undefined : toUrl(location);
    this.path = this.pathOf(location);
    for (const [path, bytes] of Object.entries(files ?? {})) {
      if (typeof bytes !== 'string' && !ArrayBuffer.isView(bytes))
        throw new TypeError(`the file ${path} must be text or a Uint8Array`);
      this.#known.set(path.replace(/^(\.\/)+/, ''), typeof bytes === 'string' ? encoder.encode(bytes) : bytes);
    }
  }

  pathOf(location: string | URL): string {
    return this.#url ? decodeURIComponent(toUrl(location).pathname) : String(location);
  }

  /** Of a further file to read. Only its path reaches the module, so it must lie on the same host. */
  inputOf(location: string | URL): string {
    const hostOf = ({ protocol, host }: URL): string => `${protocol}//${host}`;
    if (this.#url && hostOf(toUrl(location)) !== hostOf(this.#url))
      throw new TypeError(`${String(location)} is not on the host of the first file; give them all as files`);
    return this.pathOf(location);
  }

  /**
   * The module reads without waiting. So `work` runs again until all that it asks for is there, and `discard` gets what
   * the earlier runs gave.
   */
  async load<T>(runtime: Runtime, work: () => T, discard?: (made: T) => void): Promise<T> {
    runtime.checkIdle();
    for (;;) {
      const wanted = new Set<string>();
      runtime.files = {
        read: (path) => {
          if (path.endsWith('/')) return this.#list(path);
          if (this.#url && !this.#known.has(path)) wanted.add(path);
          return this.#known.get(path);
        },
        areMissing: () => wanted.size > 0,
      };
      try {
        const made = work();
        if (wanted.size === 0) return made;
        discard?.(made);
      } catch (error) {
        if (!(error instanceof TileloomError)) throw error;
        if (wanted.size === 0) throw this.#explained(error);
      } finally {
        runtime.files = {};
      }
      await Promise.all([...wanted].map((path) => this.#fetch(path)));
    }
  }

  /** The module knows only that it got no file. */
  #explained(error: TileloomError): TileloomError {
    const cause = [...this.#failures].find(([path]) => error.message.includes(path))?.[1];
    if (!(cause instanceof Error) || error.cause) return error;
    const explain = (text: string): string => text.replace('it was not found', () => cause.message);
    const findings = error.findings.map((finding) => ({ ...finding, message: explain(finding.message) }));
    return new TileloomError(error.code, explain(error.message), findings, { cause });
  }

  /** The names in a folder, a line each. */
  #list(folder: string): Uint8Array | undefined {
    const names = this.#url ? listFolder(this.#urlOf(folder)) : this.#givenIn(folder === './' ? '' : folder);
    return names?.length ? encoder.encode(names.join('\n')) : undefined;
  }

  #givenIn(folder: string): string[] {
    const inside = [...this.#known.keys()].filter((path) => path.startsWith(folder));
    return [...new Set(inside.map((path) => path.slice(folder.length).replace(/\/.*/s, '/')))];
  }

  #urlOf(path: string): URL {
    // Only the path changes, so a file cannot send a request to another host.
    const url = new URL(this.#url!);
    url.pathname = path.split('/').map(encodeURIComponent).join('/').replace(/^\/([a-z])%3A/i, '/$1:');
    if (path !== this.path) url.search = '';
    return url;
  }

  async #fetch(path: string): Promise<void> {
    const url = this.#urlOf(path);
    this.#known.set(path, await fetchBytes(url).catch((cause: unknown) => void this.#failures.set(path, cause)));
  }

  /** Collects what `save` writes for the path `name`, by paths that are spelt as `name` is. */
  collect<T>(runtime: Runtime, name: string, save: (path: string) => T): [files: SavedFiles, result: T] {
    const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
    const path = this.pathOf(name);
    const files: SavedFiles = {};
    runtime.checkIdle();
    runtime.files.write = (written, bytes) => {
      files[written === path ? name : folderOf(name) + written.slice(folderOf(path).length)] = bytes;
    };
    try {
      return [files, save(path)];
    } finally {
      runtime.files.write = undefined;
    }
  }

  /** Of the same file, with nothing read yet. */
  anew(files?: Files): Source {
    return this.#url && !files ? new Source(this.#url) : new Source(this.path, files ?? {});
  }

  /** Only the paths are needed once it is loaded. */
  forgetFiles(): this {
    this.#known.clear();
    return this;
  }
}
