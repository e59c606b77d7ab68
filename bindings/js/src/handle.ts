import { TileloomError } from './errors.js';
import type { Runtime } from './runtime.js';

const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Memory within the module. The garbage collector frees it in the end, and `dispose` at once. */
export class Handle {
  /** @internal */
  readonly runtime: Runtime;
  #address: number;
  readonly #release: (() => void) | undefined;

  /** @internal Without `free`, something else owns the memory. */
  constructor(runtime: Runtime, address: number, free?: string) {
    this.runtime = runtime;
    this.#address = address;
    if (!free) return;
    this.#release = runtime.free.bind(runtime, free, address);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new TileloomError('invalid-input', `this ${this.constructor.name} was disposed of`);
    return this.#address;
  }

  /** @internal */
  get isDisposed(): boolean {
    return this.#address === 0;
  }

  dispose(): void {
    if (this.#address === 0) return;
    this.runtime.checkIdle();
    this.#address = 0;
    forgotten.unregister(this);
    this.#release?.();
  }
}
