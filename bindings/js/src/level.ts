import type { Finding } from './errors.js';
import type { SavedFiles } from './files.js';
import type { Rect } from './numbers.js';
import { type Entity, takeEntities } from './objects.js';
import { linesOf, type Step, takeReport } from './report.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';

/** The plain grid, with typed arrays. There is nothing to free. For JSON, ask for the output `grid.json`. */
export interface Level extends Rect {
  seed: bigint;
  /** What the numbers in the layers stand for. */
  tiles: string[];
  /** From the bottom up. `cells[y * width + x]` is an index into `tiles`, or -1. */
  layers: { name: string; cells: Int32Array<ArrayBuffer> }[];
  /** Likewise 1 or 0, if the rules say what can be walked on. */
  walkable?: Uint8Array<ArrayBuffer>;
  entities: Entity[];
  /** Those that `outputs` named, and the images that had to be made for them. */
  files: SavedFiles;
  /** Of the rules, of this level and of its outputs. */
  warnings: Finding[];
  /** Each with how many cells, markers or rooms it matched. */
  steps: (Step & { count: number })[];
  /** How many attempts failed first. */
  retries: number;
  /** Sentences on how it was made, such as how many closed rooms were filled. */
  notes: string[];
  /** Whether the rules can also make a `World`. */
  endless: boolean;
}

/** @internal */
export function readLevel(runtime: Runtime, level: number): Omit<Level, 'seed' | 'files' | 'endless'> {
  const info = structs.levelInfo.read(runtime, runtime.call('tileloom_level_describe', level));
  const { x, y, width, height } = info;
  const report = takeReport(runtime, runtime.make('tileloom_level_report', level));
  return {
    x,
    y,
    width,
    height,
    tiles: runtime.texts(info.tileNames, info.tileCount),
    layers: runtime.texts(info.layerNames, info.layerCount).map((name, index) => ({
      name,
      cells: new Int32Array(runtime.fill(width * height, 4, 'tileloom_level_read_layer', level, index)),
    })),
    ...(info.hasWalkable !== 0 && {
      walkable: new Uint8Array(runtime.fill(width * height, 1, 'tileloom_level_read_walkable', level)),
    }),
    entities: takeEntities(runtime, runtime.make('tileloom_level_entities', level)),
    warnings: report.findings,
    steps: report.steps.map(({ name, file, line, column, count }) => ({ name, file, line, column, count })),
    retries: runtime.call('tileloom_level_retries', level),
    notes: linesOf(report.text),
  };
}
