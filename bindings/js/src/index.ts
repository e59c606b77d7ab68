import { Runtime } from './runtime.js';

export { check, generate, type GenerateOptions, merge, type Merged, type MergeOptions, recipeReference, recipeSchema, sweep } from './commands.js';
export { type Dressed, type DressOptions, DressRules } from './dressing.js';
export { type ErrorCode, type Finding, type Place, TileloomError } from './errors.js';
export type { Files, SavedFiles } from './files.js';
export { importSheet, type ImportOptions, learn, type Learned, type LearnOptions } from './learning.js';
export type { Level } from './level.js';
export { type AutotileOptions, type FillOptions, type Layer, type LayerKey, type Pixels, TileMap, type Tileset } from './map.js';
export type { Rect, Seed, Size } from './numbers.js';
export type { Entity, MapObject, NewEntity, Properties } from './objects.js';
export type { Progress } from './options.js';
export { Project } from './project.js';
export type { Drawing, Explanation, Step, Sweep } from './report.js';
export { type DrawOptions, type InspectOptions, type LevelOptions, type MapOptions, Rules, type RulesOptions, type SweepOptions, type WorldOptions } from './rules.js';
export type { CollisionFileOptions, Encoding, MapSummary, ProjectSummary, SaveIntoOptions, SaveOptions } from './saving.js';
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
