import type { Finding } from './errors.js';
import type { Source } from './files.js';
import { Handle } from './handle.js';
import { TileMap } from './map.js';
import type { Rect } from './numbers.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';

/** What an update did. Each chunk is given by its cells. */
export interface Changes {
  loaded: Rect[];
  unloaded: Rect[];
  /** How many chunks are wanted and not yet there. */
  missing: number;
  /** Of chunks, which will be tried again. */
  failures: Finding[];
}

/** An endless map that is made chunk by chunk. Edits to it outlast unloading, in memory. */
export class World {
  /** Its object layer `entities` holds those of the loaded chunks. It ends with the world. */
  readonly map: TileMap;
  readonly seed: bigint;
  readonly #handle: Handle;

  /** @internal */
  constructor(runtime: Runtime, address: number, seed: bigint, source: Source) {
    this.#handle = new Handle(runtime, address, 'tileloom_world_free');
    this.map = new TileMap(runtime, runtime.call('tileloom_world_map', address), source, this.#handle);
    this.seed = seed;
  }

  /** Loads the chunks around the views, which are in pixels, and unloads the others. */
  update(...views: Rect[]): Changes {
    const { runtime, address } = this.#handle;
    const boxes = Float64Array.from(views.flatMap(({ x, y, width, height }) => [x, y, width, height]));
    const changes = structs.changes.read(runtime, runtime.make('tileloom_world_update', address, boxes, views.length));
    return {
      loaded: structs.rect.readList(runtime, changes.loaded, changes.loadedCount),
      unloaded: structs.rect.readList(runtime, changes.unloaded, changes.unloadedCount),
      missing: changes.missing,
      failures: runtime.findings(changes.failures, changes.failureCount),
    };
  }

  /** It never comes back. */
  removeEntity(id: string): void {
    this.#handle.runtime.run('tileloom_world_remove_entity', this.#handle.address, String(id));
  }

  dispose(): void {
    this.#handle.dispose();
    this.map.dispose();
  }
}
