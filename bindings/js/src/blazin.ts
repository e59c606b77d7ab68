// In place of the package blazinwfc. It holds only the solver, and loads without waiting.
import binary from './blazin-binary.js';
import { codeOf, TileloomError } from './errors.js';
import { type Seed, toInt, toSeed } from './numbers.js';

export { TileloomError };

export interface TileDefinition {
  /** Up, right, down and left, each read clockwise. */
  edges: readonly string[];
  type?: string;
  weight?: number;
  layer?: number;
  exceptions?: Partial<Record<'up' | 'right' | 'down' | 'left', readonly string[]>>;
  [more: string]: unknown;
}

export interface Definition {
  options?: { collapseType?: string; [more: string]: unknown };
  tiles: readonly TileDefinition[];
  layers?: Record<number, { fillTile?: number | null }>;
  post?: object;
  [more: string]: unknown;
}

/** `map[row][column]`, or with layers `map[layer][row][column]`. */
export type Collapsed = number[][] | (number | null)[][][];

interface Solver {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  define(json: number): number;
  collapse(side: number, seed: bigint): number;
  cells(): number;
  failure(): number;
}

let compiled: WebAssembly.Module | undefined;
let running: { solver: Solver; json?: string; layerCount?: number } | undefined;

function start(): Solver {
  if (!compiled) {
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    compiled = new WebAssembly.Module(bytes);
  }
  const env = { emscripten_notify_memory_growth: () => undefined };
  const solver = new WebAssembly.Instance(compiled, { env }).exports as unknown as Solver;
  solver._initialize();
  return solver;
}

function checked(solver: Solver, result: number): number {
  if (result >= 0) return result;
  const text = new Uint8Array(solver.memory.buffer, solver.failure());
  throw new TileloomError(codeOf(-result), new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
}

/** The module holds one definition at a time. */
function withDefinition<T>(json: string, use: (solver: Solver, layerCount: number) => T): T {
  running ??= { solver: start() };
  const { solver } = running;
  try {
    if (running.json !== json) {
      running.json = undefined;
      const text = new TextEncoder().encode(`${json}\0`);
      const address = solver.malloc(text.length);
      new Uint8Array(solver.memory.buffer).set(text, address);
      const result = solver.define(address);
      solver.free(address);
      running.layerCount = checked(solver, result);
      running.json = json;
    }
    return use(solver, running.layerCount!);
  } catch (cause) {
    if (cause instanceof TileloomError) throw cause;
    running = undefined;
    throw new TileloomError('out-of-memory', 'error: out of memory', [], { cause });
  }
}

function fillRow(row: (number | null)[], cells: Int32Array, first: number, blank: number | null): (number | null)[] {
  for (let x = 0; x < row.length; x++) row[x] = cells[first + x] < 0 ? blank : cells[first + x];
  return row;
}

/** In TypeScript, `new WFC<number[][]>(definition)` says which shape the definition gives. */
export default class WFC<Result extends Collapsed = Collapsed> {
  readonly #json: string;
  /** For each layer, what an empty cell holds. Undefined for a definition with no layers. */
  readonly #blanks: ((layer: number) => number | null) | undefined;
  #nextSeed: bigint | undefined;

  /** With a seed, its maps have that seed and then the next ones. Otherwise each is random. */
  constructor(definition: Definition, seed?: Seed | { seed?: Seed }) {
    if (typeof definition !== 'object' || definition === null) throw new TypeError('a definition is an object with tiles');
    this.#json = JSON.stringify(definition, null, 1);
    const count = withDefinition(this.#json, (_, layerCount) => layerCount);
    const blanks = Array.from({ length: count }, (_, layer) => (definition.layers?.[layer]?.fillTile === -1 ? -1 : null));
    this.#blanks = definition.options?.collapseType === 'layers' ? (layer) => blanks[layer] : undefined;
    const first = typeof seed === 'object' ? seed?.seed : seed;
    this.#nextSeed = first === undefined ? undefined : toSeed(first);
  }

  /** A square of `size` cells a side, which wraps. A seed here is for this map alone. */
  collapse(size: number, seed?: Seed | { seed?: Seed }): Result {
    if (toInt(size, 'the size') < 0) throw new RangeError(`the size cannot be ${size}`);
    const own = typeof seed === 'object' ? seed?.seed : seed;
    const chosen = toSeed(own ?? this.#nextSeed);
    if (own === undefined && this.#nextSeed !== undefined) this.#nextSeed = BigInt.asUintN(64, chosen + 1n);

    return withDefinition(this.#json, (solver, layerCount) => {
      if (size > 0) checked(solver, solver.collapse(size, chosen));
      const cells = new Int32Array(solver.memory.buffer, solver.cells(), layerCount * size * size);
      const layers = Array.from({ length: layerCount }, (_, layer) => {
        const blank = this.#blanks?.(layer) ?? null;
        // Copying a row and overwriting it is several times as quick as growing one.
        const zeros: (number | null)[] = Array.from({ length: size }, () => 0);
        return zeros.map((_, y) => fillRow(zeros.slice(), cells, (layer * size + y) * size, blank));
      });
      return (this.#blanks ? layers : layers[0]) as Result;
    });
  }

  /** Prints the mean seconds a map, and returns it. */
  test(size: number, runs: number): number {
    const start = performance.now();
    for (let run = 0; run < runs; run++) this.collapse(size);
    const seconds = (performance.now() - start) / runs / 1000;
    console.log(seconds);
    return seconds;
  }
}
