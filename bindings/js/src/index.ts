import { Runtime } from './runtime.js';

export { type ErrorCode, type Finding, TileloomError } from './errors.js';
export type { Files, SavedFiles } from './files.js';
export type { Level } from './level.js';
export { type Layer, type LayerKey, type Pixels, TileMap, type Tileset } from './map.js';
export type { Rect, Seed } from './numbers.js';
export type { Entity, MapObject, NewEntity, Properties } from './objects.js';
export { generate, type GenerateOptions, type LevelOptions, type MapOptions, Rules, type RulesOptions, type Size, type WorldOptions } from './rules.js';
export { packTile, type Tile, unpackTile } from './tile.js';
export { GeneratorWorker } from './worker.js';
export type { Changes, World } from './world.js';

/** Outputs record `generatorVersion` beside their seed. `bytesInUse` is for finding leaks. */
export async function about(): Promise<{ version: string; generatorVersion: number; bytesInUse: number }> {
  const runtime = await Runtime.load();
  return {
    version: runtime.text(runtime.call('tileloom_version')),
    generatorVersion: runtime.call('tileloom_generator_version'),
    bytesInUse: runtime.call('bytes_in_use'),
  };
}
