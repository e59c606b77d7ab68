import type { Finding } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import { Handle } from './handle.js';
import { TileMap } from './map.js';
import type { Rect } from './numbers.js';
import { settingsOf, withOptions } from './options.js';
import { rectArgument, Runtime } from './runtime.js';
import { type CollisionFileOptions, type ProjectSummary, save, saveCollision, type SaveOptions, summaryOf } from './saving.js';
import * as structs from './structs.js';

/** All levels of an LDtk project or a Tiled world, or any single map. Its methods do for them all what a `TileMap`'s do. */
export class Project extends Handle {
  /** Their edits are saved with the project, and they end with it. */
  readonly maps: readonly TileMap[];
  /** Of the latest loading or saving. */
  warnings: Finding[];
  readonly #source: Source;

  private constructor(runtime: Runtime, address: number, source: Source, warnings: Finding[]) {
    super(runtime, address, 'tileloom_project_free');
    this.#source = source.forgetFiles();
    this.warnings = warnings;
    const maps = structs.pointer.readList(runtime, ...runtime.list('tileloom_project_maps', address));
    this.maps = maps.map((map) => new TileMap(runtime, map.address, source, this));
  }

  /** Of a `.db` world file, it takes those `cells`, or by default all that are baked. */
  static async load(location: string | URL, options: { files?: Files; level?: string; cells?: Rect } = {}): Promise<Project> {
    const { files, cells, ...others } = options;
    const source = new Source(location, files);
    const settings = settingsOf(others, source, 'level');
    const runtime = await Runtime.load();
    const make = (given: number): [number, Finding[]] => [runtime.make('tileloom_project_load', source.path, cells && rectArgument(cells), given), runtime.warnings];
    const [address, warnings] = await source.load(
      runtime,
      () => withOptions(runtime, settings, make),
      ([early]) => runtime.free('tileloom_project_free', early),
    );
    return new Project(runtime, address, source, warnings);
  }

  save(path: string, options: SaveOptions = {}): SavedFiles {
    return save('tileloom_project', this, this.#source, path, options);
  }

  saveCollision(path: string, options: CollisionFileOptions = {}): SavedFiles {
    return saveCollision('tileloom_project', this, this.#source, path, options);
  }

  summary(): ProjectSummary {
    return summaryOf('tileloom_project', this);
  }

  override dispose(): void {
    super.dispose();
    for (const map of this.maps) map.dispose();
  }
}
