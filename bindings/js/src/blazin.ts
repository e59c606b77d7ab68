// In place of the package blazinwfc. It holds only the solver, and loads without waiting.
import binary from './blazin-binary.js';
import { type Definition, fillTileOf, type TileDefinition, toJson } from './blazin-definition.js';
import { codeOf, TileloomError } from './errors.js';
import { type Seed, toInt, toSeed } from './numbers.js';

export { type Definition, type TileDefinition, TileloomError };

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
  message(): number;
}

const decoder = new TextDecoder();
const warned = new Set<string>();
let compiled: WebAssembly.Module | undefined;
let running: { solver: Solver; json?: string; layerCount?: number } | undefined;

function start(): Solver {
  if (!compiled) {
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    compiled = new WebAssembly.Module(bytes);
  }
  const env = { emscripten_notify_memory_growth: () => undefined };
  const decimal = (address: number, size: number): number => {
    const text = decoder.decode(new Uint8Array(solver.memory.buffer, address, size));
    return /^-?[\d.][\d.e+-]*$/i.test(text) ? Number(text) : NaN;
  };
  const solver = new WebAssembly.Instance(compiled, { env, host: { decimal } }).exports as unknown as Solver;
  solver._initialize();
  return solver;
}

function messageOf(solver: Solver): string {
  const text = new Uint8Array(solver.memory.buffer, solver.message());
  return decoder.decode(text.subarray(0, text.indexOf(0))).trimEnd();
}

function checked(solver: Solver, result: number): number {
  if (result >= 0) return result;
  throw new TileloomError(codeOf(-result), messageOf(solver));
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
      const warnings = messageOf(solver);
      if (warnings && !warned.has(warnings)) console.warn(warnings);
      warned.add(warnings);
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

type SeedArgument = Seed | { seed?: Seed };

/** As the callback of `map` or `forEach`, a function gets an index and the array, and no seed. */
function seedAmong([seed, array]: [SeedArgument?, unknown?]): Seed | undefined {
  if (array !== undefined) return undefined;
  return typeof seed === 'object' ? seed?.seed : seed;
}

class Collapser<Result extends Collapsed = Collapsed> {
  readonly #json: string;
  /** For each layer, what an empty cell holds. Undefined for a definition with no layers. */
  readonly #blanks: (number | null)[] | undefined;
  #nextSeed: bigint | undefined;

  /** With a seed, its maps have that seed and then the next ones. Otherwise each is random. */
  constructor(definition: Definition, ...seed: [seed?: SeedArgument]) {
    if (typeof definition !== 'object' || definition === null) throw new TypeError('a definition is an object with tiles');
    this.#json = toJson(definition);
    const length = withDefinition(this.#json, (_, layerCount) => layerCount);
    if (definition.options?.collapseType === 'layers') this.#blanks = Array.from({ length }, (_, layer) => fillTileOf(definition, layer).blank);
    const first = seedAmong(seed);
    this.#nextSeed = first === undefined ? undefined : toSeed(first);
    // BlazinWFC's functions are closures, which work apart from their object.
    this.collapse = this.collapse.bind(this);
    this.test = this.test.bind(this);
  }

  /** A square of `size` cells a side, which wraps. A seed here is for this map alone. */
  collapse(size: number, ...seed: [seed?: SeedArgument]): Result {
    if (toInt(size, 'the size') < 0) throw new RangeError(`the size cannot be ${size}`);
    const own = seedAmong(seed);
    const chosen = toSeed(own ?? this.#nextSeed);
    if (own === undefined && this.#nextSeed !== undefined) this.#nextSeed = BigInt.asUintN(64, chosen + 1n);

    return withDefinition(this.#json, (solver, layerCount) => {
      if (size > 0) checked(solver, solver.collapse(size, chosen));
      const cells = new Int32Array(solver.memory.buffer, solver.cells(), layerCount * size * size);
      const layers = Array.from({ length: layerCount }, (_, layer) => {
        const blank = this.#blanks?.[layer] ?? null;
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

/** In TypeScript, `new WFC<number[][]>(definition)` says which shape the definition gives. */
type WFC<Result extends Collapsed = Collapsed> = Collapser<Result>;
type Factory = <Result extends Collapsed = Collapsed>(definition: Definition, seed?: SeedArgument) => WFC<Result>;

/** BlazinWFC's is a plain function, so `new` may be left out. */
const WFC = new Proxy(Collapser, {
  apply: (made, _, given: Parameters<Factory>) => new made(...given),
}) as typeof Collapser & Factory;

export default WFC;
