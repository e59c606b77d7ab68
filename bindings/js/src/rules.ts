import type { Finding } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import { Handle } from './handle.js';
import { type Level, readLevel } from './level.js';
import { TileMap } from './map.js';
import { type Rect, type Seed, toInt, toSeed } from './numbers.js';
import { checkOptions, refuseOthers, type Setting, withOptions } from './options.js';
import { rectArgument, Runtime } from './runtime.js';
import { World } from './world.js';

/** One number for a square. */
export type Size = number | [width: number, height: number];

/** Most are the command line's flags of the same names. */
export interface RulesOptions {
  /** The rules and all that they refer to. With these, nothing is fetched or read. */
  files?: Files;
  size?: Size;
  parameters?: Record<string, string | number | boolean>;
  /** Allows regions and worlds of a recipe that does not say `endless: true`. */
  endless?: boolean;
  // The rest are for rule files only.
  wrap?: boolean;
  subset?: string;
  rooms?: 'fill' | 'open' | 'keep';
  floor?: string[];
  effort?: number;
  tileset?: string;
  tileSize?: Size;
}

export interface MapOptions {
  /** By default, a random one. */
  seed?: Seed;
  /** A window on the endless map, in cells. */
  region?: Rect;
}

export interface LevelOptions extends MapOptions {
  /** Paths such as `map.tmj` or `map.png`, whose bytes end up in `Level.files`. Nothing is written. */
  outputs?: string[];
}

export interface WorldOptions {
  /** By default, that of the saved world, or else a random one. */
  seed?: Seed;
  /** What `World.save` gave, or the bytes of any other world file. */
  saved?: Uint8Array | ArrayBuffer | null;
  /** The most chunks that an update after the first makes; by default 8. */
  chunkBudget?: number;
}

function sides(size: Size): number[] {
  if (typeof size !== 'number' && !Array.isArray(size)) throw new TypeError('a size is a number, or [width, height]');
  return (Array.isArray(size) ? [size[0], size[1]] : [size, size]).map((side) => toInt(side, 'a size'));
}

function settingsOf(options: Omit<RulesOptions, 'files'>, source: Source): Setting[] {
  const { size, parameters, endless, wrap, subset, rooms, floor, effort, tileset, tileSize, ...others } = options;
  refuseOthers(others);
  const settings: Setting[] = [];
  if (size !== undefined) settings.push(['set_size', ...sides(size)]);
  for (const [name, value] of Object.entries(parameters ?? {})) settings.push(['set_parameter', name, String(value)]);
  if (endless) settings.push(['set_endless', 1]);
  if (wrap !== undefined) settings.push(['set_wrap', wrap ? 1 : 0]);
  if (subset !== undefined) settings.push(['set_subset', String(subset)]);
  if (rooms !== undefined) settings.push(['set_rooms', String(rooms)]);
  for (const name of [floor ?? []].flat()) settings.push(['add_floor', String(name)]);
  if (effort !== undefined) settings.push(['set_effort', toInt(effort, 'the effort')]);
  if (tileset !== undefined) settings.push(['set_tileset', source.pathOf(tileset)]);
  if (tileSize !== undefined) settings.push(['set_tile_size', ...sides(tileSize)]);
  return settings;
}

/** A recipe or a rule file, loaded once for any number of maps. */
export class Rules extends Handle {
  readonly warnings: Finding[];
  /** Whether it is a recipe that can make a `World`. */
  readonly endless: boolean;
  readonly #source: Source;

  private constructor(runtime: Runtime, address: number, source: Source) {
    super(runtime, address, 'tileloom_rules_free');
    this.#source = source.forgetFiles();
    this.warnings = runtime.findings(...runtime.list('tileloom_rules_warnings', address));
    this.endless = runtime.call('tileloom_rules_are_endless', address) !== 0;
  }

  /** A path is from the working directory in Node, and from the page in a browser. */
  static async load(location: string | URL, { files, ...options }: RulesOptions = {}): Promise<Rules> {
    const source = new Source(location, files);
    const settings = settingsOf(options, source);
    const runtime = await Runtime.load();
    const make = (): number =>
      withOptions(runtime, settings, (given) => runtime.make('tileloom_rules_load', source.path, given));
    return new Rules(runtime, await source.load(runtime, make, 'tileloom_rules_free'), source);
  }

  generate(given: LevelOptions = {}): Level {
    checkOptions(given);
    const { outputs = [], ...options } = given;
    const { runtime, endless } = this;
    const warnings = [...this.warnings];
    return this.#withLevel(options, (level, seed) => {
      const files: SavedFiles = {};
      for (const name of [outputs].flat()) {
        const save = (path: string): void =>
          withOptions(runtime, [], (saving) => runtime.run('tileloom_level_save', level, path, saving));
        Object.assign(files, this.#source.collect(runtime, name, save));
        warnings.push(...runtime.warnings);
      }
      return { ...readLevel(runtime, level), seed, files, warnings, endless };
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

  #withLevel<T>(options: MapOptions, use: (level: number, seed: bigint) => T): T {
    checkOptions(options);
    const { seed, region, ...others } = options;
    refuseOthers(others);
    const chosen = toSeed(seed);
    const level = this.runtime.make('tileloom_generate', this.address, chosen, region && rectArgument(region), 0);
    return this.runtime.using(level, 'tileloom_level_free', () => use(level, chosen));
  }
}

export type GenerateOptions = RulesOptions & LevelOptions;

/** From a recipe or a rule file to a level, in one call. */
export async function generate(location: string | URL, options: GenerateOptions = {}): Promise<Level> {
  checkOptions(options);
  const { seed, region, outputs, ...loading } = options;
  const rules = await Rules.load(location, { ...loading, endless: loading.endless ?? region !== undefined });
  try {
    return rules.generate({ seed, region, outputs });
  } finally {
    rules.dispose();
  }
}
