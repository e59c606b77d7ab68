import type { Finding } from './errors.js';
import type { SavedFiles } from './files.js';
import type { Rect } from './numbers.js';
import { type Entity, takeEntities } from './objects.js';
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
  warnings: Finding[];
  /** Whether the rules can also make a `World`. */
  endless: boolean;
}

/** @internal */
export function readLevel(runtime: Runtime, level: number): Omit<Level, 'seed' | 'files' | 'warnings' | 'endless'> {
  const info = structs.levelInfo.read(runtime, runtime.call('tileloom_level_describe', level));
  const { x, y, width, height } = info;
  const names = (address: number, count: number): string[] =>
    structs.name.readList(runtime, address, count).map(({ text }) => text);
  return {
    x,
    y,
    width,
    height,
    tiles: names(info.tileNames, info.tileCount),
    layers: names(info.layerNames, info.layerCount).map((name, index) => ({
      name,
      cells: new Int32Array(runtime.fill(width * height, 4, 'tileloom_level_read_layer', level, index)),
    })),
    ...(info.hasWalkable !== 0 && {
      walkable: new Uint8Array(runtime.fill(width * height, 1, 'tileloom_level_read_walkable', level)),
    }),
    entities: takeEntities(runtime, runtime.make('tileloom_level_entities', level)),
  };
}
