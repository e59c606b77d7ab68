import type { Finding } from './errors.js';
import type { Source } from './files.js';
import { Handle } from './handle.js';
import { TileMap } from './map.js';
import type { Rect } from './numbers.js';
import { type NewEntity, packEntity, packProperties, type Properties } from './objects.js';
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

/** An endless map that is made chunk by chunk. Edits to it, in loaded chunks or not, are kept, and `save` gives them. */
export class World {
  /** Its object layer `entities` holds those of the loaded chunks. It ends with the world. */
  readonly map: TileMap;
  readonly seed: bigint;
  /** How the recipe or the seed differs from the saved world's, and which of its tiles are gone. */
  readonly warnings: Finding[];
  readonly #handle: Handle;

  /** @internal */
  constructor(runtime: Runtime, address: number, seed: bigint, source: Source) {
    this.#handle = new Handle(runtime, address, 'tileloom_world_free');
    this.map = new TileMap(runtime, runtime.call('tileloom_world_map', address), source, this.#handle);
    this.seed = seed;
    this.warnings = runtime.findings(...runtime.list('tileloom_world_warnings', address));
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

  /** Adds an entity, or replaces the one with its `id`, in a loaded chunk or not. Returns its id, which by default is random. */
  putEntity(entity: NewEntity): string {
    const { runtime, address } = this.#handle;
    return runtime.withCopies((copy) => runtime.text(runtime.make('tileloom_world_put_entity', address, packEntity(entity, copy))));
  }

  /** Moves a loaded entity, into any chunk. */
  moveEntity(id: string, x: number, y: number): void {
    this.#handle.runtime.run('tileloom_world_move_entity', this.#handle.address, String(id), Number(x), Number(y));
  }

  /** Adds or replaces one property of a loaded entity. */
  setEntityProperty(id: string, name: string, value: Properties[string]): void {
    const { runtime, address } = this.#handle;
    runtime.withCopies((copy) =>
      runtime.run('tileloom_world_set_entity_property', address, String(id), packProperties({ [name]: value }, copy)),
    );
  }

  /** The recipe never brings it back. */
  removeEntity(id: string): void {
    this.#handle.runtime.run('tileloom_world_remove_entity', this.#handle.address, String(id));
  }

  /** The world file with every edit so far. Store it anywhere, and give it to `openWorld` as `saved`. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#handle.runtime.makeBytes('tileloom_world_bytes', this.#handle.address);
  }

  dispose(): void {
    this.#handle.dispose();
    this.map.dispose();
  }
}
