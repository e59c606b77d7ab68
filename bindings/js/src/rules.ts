import type { Finding } from './errors.js';
import { type Files, Source } from './files.js';
import { Handle } from './handle.js';
import { type Level, readLevel } from './level.js';
import { TileMap } from './map.js';
import { type Rect, type Seed, type Size, toInt, toSeed } from './numbers.js';
import { checkOptions, type Progress, refuseOthers, type Setting, settingsOf, withOptions } from './options.js';
import { type Drawing, type Explanation, linesOf, type Report, type Step, type Sweep, takeReport } from './report.js';
import { type Argument, rectArgument, Runtime } from './runtime.js';
import type { Encoding } from './saving.js';
import * as structs from './structs.js';
import { World } from './world.js';

/** Most are the command line's flags of the same names. */
export interface RulesOptions {
  /** The rules and all that they refer to. With these, nothing is fetched or read. */
  files?: Files;
  size?: Size;
  parameters?: Record<string, string | number | boolean>;
  /** Allows regions and worlds of rules that do not say `endless: true`. */
  endless?: boolean;
  wrap?: boolean;
  // The rest are the parameters that every rule file has.
  subset?: string;
  rooms?: 'fill' | 'open' | 'keep';
  floor?: string[];
  order?: 'fewest' | 'scanline';
  effort?: number;
  tileset?: string;
  tileSize?: Size;
}

export interface MapOptions extends Progress {
  /** By default, a random one. */
  seed?: Seed;
  /** A window on the endless map, in cells. */
  region?: Rect;
}

export interface LevelOptions extends MapOptions {
  /** Paths such as `map.tmj` or `map.png`, whose bytes end up in `Level.files`. Nothing is written. */
  outputs?: string[];
  /** Of the tile layers in those outputs that are Tiled's maps. */
  encoding?: Encoding;
}

/** Where a recipe runs out of retries, inspecting shows what there is of the level, and the failure is among the warnings. */
export interface InspectOptions extends Progress {
  seed: Seed;
}

export interface DrawOptions extends InspectOptions {
  /** How many pixels a cell is wide; by default 1. */
  zoom?: number;
}

export interface SweepOptions extends Progress {
  /** The first; by default 0. */
  seed?: Seed;
  /** By default 10. */
  runs?: number;
  contactSheet?: boolean;
}

export interface WorldOptions {
  /** By default, that of the saved world, or else a random one. */
  seed?: Seed;
  /** What `World.save` gave, or the bytes of any other world file. */
  saved?: Uint8Array | ArrayBuffer | null;
  /** The most chunks that an update after the first makes; by default 8. */
  chunkBudget?: number;
}

/** @internal */
export const rulesSettings = (options: Omit<RulesOptions, 'files'>, source: Source): Setting[] =>
  settingsOf(options, source, 'size', 'parameters', 'endless', 'wrap', 'subset', 'rooms', 'floor', 'order', 'effort', 'tileset', 'tileSize');

const toDrawing = ({ png, text, findings }: Report): Drawing => ({ png, captions: linesOf(text), warnings: findings });

/** A recipe or a rule file, loaded once for any number of maps. */
export class Rules extends Handle {
  readonly warnings: Finding[];
  /** Whether they can make a `World`. */
  readonly endless: boolean;
  /** Such as "12 steps" or "40 tiles". */
  readonly summary: string;
  /** Of a level, in cells. */
  readonly width: number;
  readonly height: number;
  /** With the rules' own values, whatever the options gave instead. */
  readonly parameters: Record<string, string>;
  readonly steps: Step[];
  /** Each is an expression for `drawExpression`. */
  readonly fieldNames: string[];
  readonly #source: Source;

  private constructor(runtime: Runtime, address: number, source: Source) {
    super(runtime, address, 'tileloom_rules_free');
    this.#source = source.forgetFiles();
    this.warnings = runtime.findings(...runtime.list('tileloom_rules_warnings', address));
    this.endless = runtime.call('tileloom_rules_are_endless', address) !== 0;
    const info = structs.rulesInfo.read(runtime, runtime.call('tileloom_rules_describe', address));
    this.summary = info.summary;
    this.width = info.width;
    this.height = info.height;
    const parameters = structs.parameter.readList(runtime, info.parameters, info.parameterCount);
    this.parameters = Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
    this.steps = structs.step.readList(runtime, info.steps, info.stepCount).map(({ name, file, line, column }) => ({ name, file, line, column }));
    this.fieldNames = runtime.texts(info.fieldNames, info.fieldCount);
  }

  /** A path is from the working directory in Node, and from the page in a browser. */
  static async load(location: string | URL, { files, ...options }: RulesOptions = {}): Promise<Rules> {
    const source = new Source(location, files);
    const settings = rulesSettings(options, source);
    const runtime = await Runtime.load();
    const make = (): number =>
      withOptions(runtime, settings, (given) => runtime.make('tileloom_rules_load', source.path, given));
    return new Rules(runtime, await source.load(runtime, make, (early) => runtime.free('tileloom_rules_free', early)), source);
  }

  generate(given: LevelOptions = {}): Level {
    checkOptions(given);
    const { outputs = [], encoding, ...options } = given;
    const { runtime } = this;
    const names = [outputs].flat();
    const takesEncoding = (name: string): boolean => runtime.call('tileloom_takes_encoding', String(name)) !== 0;
    if (encoding !== undefined && !names.some(takesEncoding)) throw new TypeError('an encoding is only for outputs that are maps of Tiled');
    return this.#withLevel(options, (address, seed) => {
      const level = this.#readLevel(address, seed);
      for (const name of names) {
        const settings = settingsOf(takesEncoding(name) ? { encoding } : {}, this.#source, 'encoding');
        const [files] = this.#source.collect(runtime, name, (path) =>
          withOptions(runtime, settings, (saving) => runtime.run('tileloom_level_save', address, path, saving), options),
        );
        Object.assign(level.files, files);
        level.warnings.push(...runtime.warnings);
      }
      return level;
    });
  }

  /** A map that can be edited, drawn and saved. */
  generateMap(options: MapOptions = {}): TileMap {
    const map = this.#withLevel(options, (level) => this.runtime.make('tileloom_level_to_map', level));
    return new TileMap(this.runtime, map, this.#source);
  }

  openWorld({ seed, saved, chunkBudget = 8, ...others }: WorldOptions = {}): World {
    refuseOthers(others);
    const { runtime } = this;
    const bytes = saved instanceof ArrayBuffer ? new Uint8Array(saved) : (saved ?? undefined);
    if (bytes !== undefined && !ArrayBuffer.isView(bytes)) throw new TypeError('saved must be the bytes that World.save gave');
    const size = bytes?.byteLength ?? 0;
    const chosen = seed === undefined && size > 0 ? runtime.makeBigInt('tileloom_world_seed_in', bytes, size) : toSeed(seed);
    const world = withOptions(runtime, [['set_chunk_budget', toInt(chunkBudget, 'the chunk budget')]], (given) =>
      runtime.make('tileloom_world_open_bytes', this.address, chosen, bytes, size, given),
    );
    return new World(runtime, world, chosen, this.#source);
  }

  /** As `generate`, but gives a level that breaks the recipe's demands in place of none. */
  inspect(options: InspectOptions): Level {
    const level = this.#inspecting('tileloom_inspect', [], options);
    return this.runtime.using(level, 'tileloom_level_free', () => this.#readLevel(level, toSeed(options.seed)));
  }

  /** Why is this here? */
  explainCell(x: number, y: number, options: InspectOptions): Explanation {
    const { steps, findings } = takeReport(this.runtime, this.#inspecting('tileloom_explain_cell', [toInt(x, 'x'), toInt(y, 'y')], options));
    return {
      steps: steps.map(({ name, file, line, column, changes }) => ({ name, file, line, column, changes: linesOf(changes) })),
      warnings: findings,
    };
  }

  /** What a step changed. Give its name, or its number from 1. */
  drawStep(step: string | number, options: DrawOptions): Drawing {
    return toDrawing(takeReport(this.runtime, this.#inspecting('tileloom_draw_step', [String(step)], options, 'zoom')));
  }

  /** A field, a tag or any expression, in grey. */
  drawExpression(expression: string, options: DrawOptions): Drawing {
    return toDrawing(takeReport(this.runtime, this.#inspecting('tileloom_draw_expression', [String(expression)], options, 'zoom')));
  }

  /** Each tile that cannot be placed, with the tile that would mend it. */
  drawTileFaults(): Drawing {
    return toDrawing(takeReport(this.runtime, this.runtime.make('tileloom_draw_tile_faults', this.address)));
  }

  /** Makes a level for each of many seeds, to find those that fail. */
  sweep(options: SweepOptions = {}): Sweep {
    checkOptions(options);
    const { seed = 0, runs = 10, contactSheet = false, onProgress, signal, ...others } = options;
    refuseOthers(others);
    const values = [toSeed(seed), toInt(runs, 'the runs'), contactSheet ? 1 : 0];
    const { sweep, findings, png } = takeReport(this.runtime, this.#make('tileloom_sweep', values, [], { onProgress, signal }));
    return { ...sweep, warnings: findings, ...(contactSheet && { contactSheet: png }) };
  }

  /** For a function that takes the rules, `values` and options, and gives a handle. */
  #make(name: string, values: Argument[], settings: Setting[], progress: Progress): number {
    return withOptions(this.runtime, settings, (given) => this.runtime.make(name, this.address, ...values, given), progress);
  }

  #inspecting(name: string, values: Argument[], options: InspectOptions, ...takes: 'zoom'[]): number {
    checkOptions(options);
    const { seed, onProgress, signal, ...others } = options;
    if (seed === undefined) throw new TypeError('say which level to inspect, as in { seed: 7 }');
    return this.#make(name, [toSeed(seed), ...values], settingsOf(others, this.#source, ...takes), { onProgress, signal });
  }

  #withLevel<T>(options: MapOptions, use: (level: number, seed: bigint) => T): T {
    checkOptions(options);
    const { seed, region, onProgress, signal, ...others } = options;
    refuseOthers(others);
    const chosen = toSeed(seed);
    const level = this.#make('tileloom_generate', [chosen, region && rectArgument(region)], [], { onProgress, signal });
    return this.runtime.using(level, 'tileloom_level_free', () => use(level, chosen));
  }

  #readLevel(address: number, seed: bigint): Level {
    const level = readLevel(this.runtime, address);
    return { ...level, seed, files: {}, warnings: [...this.warnings, ...level.warnings], endless: this.endless };
  }
}
