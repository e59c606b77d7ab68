// Loads tileloom.wasm, and calls the C interface in it.
import { codeOf, type Finding, TileloomError } from './errors.js';
import { fetchBytes } from './host.js';
import { type Rect, toInt } from './numbers.js';
import * as structs from './structs.js';

/** Text and typed arrays are copied in for the call, and passed as pointers. */
export type Argument = number | bigint | string | ArrayBufferView | undefined;
type NativeFunction = (...values: (number | bigint)[]) => number;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const notSupported = 52; // WASI's ENOSYS.

export const rectArgument = ({ x, y, width, height }: Rect): Int32Array =>
  Int32Array.of(toInt(x, 'x'), toInt(y, 'y'), toInt(width, 'width'), toInt(height, 'height'));

export function toFinding({ file, line, column, message: text, hint, isError }: ReturnType<typeof structs.finding.read>): Finding {
  const [message, ...details] = text.split('\n');
  return { file, line, column, message, details, hint, severity: isError ? 'error' : 'warning' };
}

export class Runtime {
  static #loading: Promise<Runtime> | undefined;

  /** What the module's reader and writer do, during one call. */
  files: {
    read?(path: string): Uint8Array | undefined;
    /** Whether the call must run again, with files that are still to be fetched. */
    areMissing?(): boolean;
    write?(path: string, bytes: Uint8Array<ArrayBuffer>): void;
  } = {};

  /** Whether the call may go on. It must not throw. */
  progress?: (stage: string, done: number) => boolean;

  /** Of the latest call that had options. */
  warnings: Finding[] = [];

  #functions!: Record<string, NativeFunction>;
  #memory!: WebAssembly.Memory;
  #view!: DataView;
  #result = 0; // Room for what a call gives back, which is at most a rectangle.
  #lastFile = 0;
  #crash: TileloomError | undefined;
  #isInProgress = false;

  static load(): Promise<Runtime> {
    Runtime.#loading ??= new Runtime().#start().catch((cause: unknown) => {
      Runtime.#loading = undefined;
      throw new TileloomError('io', `cannot load tileloom.wasm from beside ${import.meta.url}: ${String(cause)}\n  hint: see "Bundlers" in the README`, [], { cause });
    });
    return Runtime.#loading;
  }

  async #start(): Promise<Runtime> {
    const module = await WebAssembly.compile(await fetchBytes(new URL('./tileloom.wasm', import.meta.url)));
    const known = this.#imports();
    const imports: WebAssembly.Imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module))
      (imports[from] ??= {})[name] = known[name] ?? (() => (from === 'env' ? -notSupported : notSupported));
    const { exports } = await WebAssembly.instantiate(module, imports);
    this.#functions = exports as Record<string, NativeFunction>;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
    this.#functions._initialize();
    this.#result = this.allocate(structs.rect.size);
    return this;
  }

  #imports(): Record<string, (...values: number[]) => number | void> {
    return {
      emscripten_notify_memory_growth: () => {
        this.#view = new DataView(this.#memory.buffer);
      },
      environ_sizes_get: (count, size) => {
        this.view.setUint32(count, 0);
        this.view.setUint32(size, 0);
        return 0;
      },
      environ_get: () => 0,
      clock_time_get: (_clock, _precision, time) => {
        this.view.setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      random_get: (address, count) => {
        crypto.getRandomValues(this.bytes(address, count));
        return 0;
      },
      read: (_user, path, size) => {
        const bytes = this.files.read?.(this.text(path));
        this.#functions.free(this.#lastFile);
        this.#lastFile = bytes ? this.#functions.malloc(bytes.length + 1) : 0;
        if (!bytes || this.#lastFile === 0) return 0;
        this.bytes(this.#lastFile, bytes.length).set(bytes);
        this.view.setUint32(size, bytes.length, true);
        return this.#lastFile;
      },
      progress: (_user, stage, done) => {
        if (this.files.areMissing?.()) return 1;
        this.#isInProgress = true;
        const goesOn = this.progress?.(this.text(stage), done) ?? true;
        this.#isInProgress = false;
        return goesOn ? 0 : 1;
      },
      warn: (_user, warning) => void this.warnings.push(...this.findings(warning, 1)),
      write: (_user, path, bytes, size) => {
        this.files.write?.(this.text(path), this.bytes(bytes, size).slice());
        return 0;
      },
    };
  }

  /** Like `bytes`, it is valid until the next call. */
  get view(): DataView {
    return this.#view;
  }

  bytes(address: number, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#memory.buffer, address, count);
  }

  text(address: number): string {
    const rest = new Uint8Array(this.#memory.buffer, address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.call('malloc', Math.max(size, 1)) : 0;
    if (address === 0) throw new TileloomError('out-of-memory', 'error: out of memory');
    return address;
  }

  /** Within `onProgress`, another call could free or change what the first is using. */
  checkIdle(): void {
    if (this.#isInProgress) throw new TypeError('the library cannot be used within onProgress');
  }

  call(name: string, ...values: Argument[]): number {
    this.checkIdle();
    if (this.#crash) throw this.#crash;
    const copies: number[] = [];
    try {
      return this.#functions[name](...values.map((value) => this.#pass(value, copies)));
    } catch (cause) {
      if (cause instanceof TileloomError || cause instanceof TypeError) throw cause;
      // The module's memory can no longer be trusted. The next `load` starts another.
      Runtime.#loading = undefined;
      throw (this.#crash = new TileloomError('unexpected', `the library stopped: ${String(cause)}`, [], { cause }));
    } finally {
      if (!this.#crash) for (const copy of copies) this.#functions.free(copy);
    }
  }

  #pass(value: Argument, copies: number[]): number | bigint {
    if (typeof value === 'number' || typeof value === 'bigint') return value;
    if (value === undefined) return 0;
    const data = typeof value === 'string' ? encoder.encode(`${value}\0`) : value;
    if (!ArrayBuffer.isView(data)) throw new TypeError(`expected text or a number, not ${String(value)}`);
    const address = this.allocate(data.byteLength);
    copies.push(address);
    this.bytes(address, data.byteLength).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    return address;
  }

  free(name: string, address: number): void {
    if (!this.#crash) this.call(name, address);
  }

  /** For a function that returns an error, which it throws. */
  run(name: string, ...values: Argument[]): void {
    const error = this.call(name, ...values);
    if (error === 0) return;
    const thrown = new TileloomError(
      codeOf(this.call('tileloom_error_code', error)),
      this.text(this.call('tileloom_error_text', error)),
      this.findings(...this.list('tileloom_error_findings', error)),
    );
    this.call('tileloom_error_free', error);
    throw thrown;
  }

  /** For one that also gives a pointer, through its last parameter. */
  make(name: string, ...values: Argument[]): number {
    this.run(name, ...values, this.#result);
    return this.view.getUint32(this.#result, true);
  }

  /** For one that gives a number of 64 bits, through its last parameter. */
  makeBigInt(name: string, ...values: Argument[]): bigint {
    this.run(name, ...values, this.#result);
    return this.view.getBigUint64(this.#result, true);
  }

  /** For one that gives a rectangle, through its last parameter. */
  makeRect(name: string, ...values: Argument[]): Rect {
    this.run(name, ...values, this.#result);
    return structs.rect.read(this, this.#result);
  }

  /** For one that gives a size and then a pointer, through its last two parameters. Copies the bytes. */
  makeBytes(name: string, ...values: Argument[]): Uint8Array<ArrayBuffer> {
    const size = this.#result + 4;
    const address = this.make(name, ...values, size);
    return this.bytes(address, this.view.getUint32(size, true)).slice();
  }

  /** Lends `use` the two arguments for an array of texts. */
  withTexts<T>(texts: string[], use: (array: Argument, count: number) => T): T {
    return this.withCopies((copy) => use(Uint32Array.from(texts, copy), texts.length));
  }

  /** Lends `use` a way to copy values into the module, for the pointers within a structure. */
  withCopies<T>(use: (copy: (value: string | ArrayBufferView) => number) => T): T {
    const copies: number[] = [];
    try {
      return use((value) => Number(this.#pass(value, copies)));
    } finally {
      for (const copy of copies) this.free('free', copy);
    }
  }

  /** For one that fills a buffer of `count` items, through its last two parameters. */
  fill(count: number, itemSize: number, name: string, ...values: Argument[]): ArrayBuffer {
    const buffer = this.allocate(count * itemSize);
    try {
      this.run(name, ...values, buffer, count);
      return this.bytes(buffer, count * itemSize).slice().buffer;
    } finally {
      this.free('free', buffer);
    }
  }

  /** For one that returns an array, and gives its length. */
  list(name: string, handle: number): [address: number, count: number] {
    return [this.call(name, handle, this.#result), this.view.getUint32(this.#result, true)];
  }

  findings(address: number, count: number): Finding[] {
    return structs.finding.readList(this, address, count).map(toFinding);
  }

  /** Of an array of pointers to text. */
  texts(address: number, count: number): string[] {
    return structs.name.readList(this, address, count).map(({ text }) => text);
  }

  /** Lends a pointer to `use`, and then frees it. */
  using<T>(address: number, free: string, use: (address: number) => T): T {
    try {
      return use(address);
    } finally {
      this.free(free, address);
    }
  }
}
