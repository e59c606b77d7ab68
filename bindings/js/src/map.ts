import { type Dressed, type DressOptions, DressRules } from './dressing.js';
import { type Finding, TileloomError } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import { Handle } from './handle.js';
import { type Rect, type Seed, toInt, toSeed } from './numbers.js';
import { type MapObject, takeObjects } from './objects.js';
import { type Progress, refuseOthers, type Setting, settingsOf, withOptions } from './options.js';
import { type Explanation, linesOf, takeReport } from './report.js';
import { type Argument, rectArgument, Runtime } from './runtime.js';
import { type CollisionFileOptions, type MapSummary, save, saveCollision, saveInto, type SaveIntoOptions, type SaveOptions, summaryOf } from './saving.js';
import * as structs from './structs.js';

const layerKinds = ['tiles', 'objects', 'image', 'values', 'group'] as const;

/** With the style of its groups. */
export interface Layer {
  name: string;
  kind: (typeof layerKinds)[number];
  visible: boolean;
  opacity: number;
  offsetX: number;
  offsetY: number;
}

export interface Tileset {
  name: string;
  /** Its path. Empty for a collection, and for a sheet that was made. */
  image: string;
  imageWidth: number;
  imageHeight: number;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  columns: number;
  tileCount: number;
}

/** Straight RGBA, as `ImageData` takes it. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** A name, or an index into `TileMap.layers`. */
export type LayerKey = string | number;

export interface AutotileOptions {
  /** The terrain that the layer's tiles stand for; by default the set's first. */
  color?: string;
  /** The terrain that it borders on; by default what the layers beneath show. */
  background?: string;
  /** Chooses among variants. */
  seed?: Seed;
  /** Hides the layer instead, and draws its cells with a corner set on the dual grid, in the layer "NAME dual" directly above. */
  dual?: boolean;
  /** A case that the set lacks gets the most similar tile. */
  nearest?: boolean;
  /** The terrain ends at the edge of the map. */
  outsideEmpty?: boolean;
}

export interface FillOptions extends Progress {
  /** The rules and all that they refer to. With these, nothing is fetched or read. */
  files?: Files;
  /** By default, a random one. */
  seed?: Seed;
  /** Makes these cells again, and no others. */
  reroll?: Rect;
  /** Cells under a tile or an object of these layers stay as they are. */
  locks?: string[];
  parameters?: Record<string, string | number | boolean>;
}

/**
 * Layers of tiles and objects. A tile is a number, which `packTile` and `unpackTile` explain.
 *
 * In a generated map, the layers `blocked` and `collision` follow every edit but `setTile` and `writeTiles`.
 */
export class TileMap extends Handle {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly infinite: boolean;
  readonly grid: string;
  /** From the bottom up. `fill`, `dress`, an edit of a dressed map, and `autotile` with `dual` may replace this list and the next. */
  layers: readonly Readonly<Layer>[] = [];
  tilesets: readonly Readonly<Tileset>[] = [];
  /** Of the latest loading, saving, autotiling, painting or filling, such as what a format could not carry. */
  warnings: Finding[] = [];
  readonly #source: Source;
  #sheets: number[] = [];
  #revision = 0;
  readonly #owner: Handle | undefined;
  #scene: Handle | undefined;

  /** @internal */
  constructor(runtime: Runtime, address: number, source: Source, owner?: Handle) {
    super(runtime, address, owner ? undefined : 'tileloom_map_free');
    this.#source = source;
    this.#owner = owner;
    const info = structs.mapInfo.read(runtime, runtime.call('tileloom_map_describe', address));
    this.width = info.width;
    this.height = info.height;
    this.cellWidth = info.cellWidth;
    this.cellHeight = info.cellHeight;
    this.infinite = info.infinite !== 0;
    this.grid = info.grid;
    this.name = runtime.text(runtime.call('tileloom_map_name', address));
    this.#describe();
  }

  /** Any file of Tiled or LDtk. `level` chooses among those of a project; `Project` loads them all. */
  static async load(location: string | URL, options: { files?: Files; level?: string } = {}): Promise<TileMap> {
    const { files, ...others } = options;
    const source = new Source(location, files);
    const settings = settingsOf(others, source, 'level');
    const runtime = await Runtime.load();
    const make = (given: number): [number, Finding[]] => [runtime.make('tileloom_map_load', source.path, given), runtime.warnings];
    const [address, warnings] = await source.load(
      runtime,
      () => withOptions(runtime, settings, make),
      ([early]) => runtime.free('tileloom_map_free', early),
    );
    return Object.assign(new TileMap(runtime, address, source.forgetFiles()), { warnings });
  }

  /** 0 for an empty cell, and outside the map. A value layer gives its number. */
  tile(layer: LayerKey, x: number, y: number): number {
    return this.runtime.call('tileloom_map_tile', ...this.#cell(layer, x, y)) >>> 0;
  }

  setTile(layer: LayerKey, x: number, y: number, tile: number): void {
    this.#edit(() => this.runtime.run('tileloom_map_set_tile', ...this.#cell(layer, x, y), Number(tile)));
  }

  /**
   * Sets a number of a value layer, or a tile, in the first layer of that name. The art follows if the map was dressed or
   * carries LDtk's rules. Gives a rectangle around the cells that were drawn again.
   */
  setCell(layer: string, x: number, y: number, value: number): Rect {
    const values = [this.address, String(layer), toInt(x, 'x'), toInt(y, 'y'), Number(value)];
    return this.#edit(() => this.runtime.makeRect('tileloom_map_set_cell', ...values));
  }

  /** Row by row. An infinite map needs the `area`. */
  readTiles(layer: LayerKey, area: Rect = this.#bounds): Uint32Array<ArrayBuffer> {
    const values = [this.address, this.#indexOf(layer), rectArgument(area)];
    return new Uint32Array(this.runtime.fill(area.width * area.height, 4, 'tileloom_map_read_tiles', ...values));
  }

  writeTiles(layer: LayerKey, area: Rect, tiles: ArrayLike<number>): void {
    const words = Uint32Array.from(tiles);
    this.#edit(() => this.runtime.run('tileloom_map_write_tiles', this.address, this.#indexOf(layer), rectArgument(area), words, words.length));
  }

  /** In a world, makes the cells of `area` that are not loaded readable, at least until the next update. */
  fetchTiles(layer: LayerKey, area: Rect): void {
    this.runtime.run('tileloom_map_fetch_tiles', this.address, this.#indexOf(layer), rectArgument(area));
  }

  /** Gives every tile of the layer the one of that terrain that fits its neighbours. */
  autotile(layer: LayerKey, terrainSet: string, options: AutotileOptions = {}): void {
    const { color, seed = 0, dual = false, ...others } = options;
    const settings = settingsOf(others, this.#source, 'background', 'nearest', 'outsideEmpty');
    const name = dual ? 'tileloom_map_autotile_dual' : 'tileloom_map_autotile';
    this.#runWith(settings, name, this.address, this.#indexOf(layer), String(terrainSet), color?.toString(), toSeed(seed));
    if (dual) this.#describe();
  }

  /** Paints one cell with a terrain, by default the set's first, and mends those around it. */
  paint(layer: LayerKey, x: number, y: number, terrainSet: string, color?: string): void {
    this.#runWith([], 'tileloom_map_paint', ...this.#cell(layer, x, y), String(terrainSet), color?.toString());
  }

  /** Empties one cell, and mends those around it. */
  dig(layer: LayerKey, x: number, y: number, terrainSet: string): void {
    this.#runWith([], 'tileloom_map_dig', ...this.#cell(layer, x, y), String(terrainSet));
  }

  /** Paints one cell with a plain tile, or empties it with 0. */
  paintTile(layer: LayerKey, x: number, y: number, tile: number): void {
    this.#edit(() => this.runtime.run('tileloom_map_paint_tile', ...this.#cell(layer, x, y), Number(tile)));
  }

  /** Fills the empty cells by a recipe or a rule file, and tells how many. After a failure, the map is as it was. */
  async fill(rules: string | URL, options: FillOptions = {}): Promise<{ cells: number; seed: bigint }> {
    const { files, seed, reroll, onProgress, signal, ...others } = options;
    const source = new Source(rules, files);
    const settings = settingsOf(others, source, 'locks', 'parameters');
    const { runtime } = this;
    const chosen = toSeed(seed);
    const fill = (given: number): number => {
      const cells = runtime.makeBigInt('tileloom_map_fill', this.address, source.path, chosen, reroll && rectArgument(reroll), given);
      this.warnings = runtime.warnings;
      this.#describe();
      return Number(cells);
    };
    return { cells: await source.load(runtime, () => withOptions(runtime, settings, fill, { onProgress, signal })), seed: chosen };
  }

  /** Draws all the art afresh, by an artist's rules. Edits then dress their surroundings, until `autotile` or `fill`. */
  async dress(options: DressOptions = {}): Promise<Dressed> {
    const { rules, files, seed, onProgress, signal, ...others } = options;
    refuseOthers(others);
    if (rules !== undefined && !(rules instanceof DressRules)) throw new TypeError('the rules come from DressRules.load');
    const { runtime } = this;
    const chosen = seed === undefined ? undefined : BigUint64Array.of(toSeed(seed));
    const dress = (given: number): number => this.#edit(() => runtime.make('tileloom_map_dress', this.address, rules?.address, chosen, given));
    const report = await this.#source.anew(files).load(
      runtime,
      () => withOptions(runtime, [], dress, { onProgress, signal }),
      (early) => runtime.free('tileloom_report_free', early),
    );
    const { steps, findings } = takeReport(runtime, report);
    return { rules: steps.map(({ name, file, line, column, count }) => ({ name, file, line, column, count })), warnings: findings };
  }

  /** The rules that drew a cell of a dressed map, from the bottom up. */
  explainCell(x: number, y: number): Explanation['steps'] {
    const { steps } = takeReport(this.runtime, this.runtime.make('tileloom_map_explain_cell', this.address, toInt(x, 'x'), toInt(y, 'y')));
    return steps.map(({ name, file, line, column, changes }) => ({ name, file, line, column, changes: linesOf(changes) }));
  }

  /** Without a layer, those of all. */
  objects(layer?: LayerKey): MapObject[] {
    const index = layer === undefined ? -1 : this.#indexOf(layer);
    return takeObjects(this.runtime, this.runtime.make('tileloom_map_objects', this.address, index));
  }

  /**
   * The tiles' collision: merged rectangles and other shapes, or `outlines` with no inner seams.
   * A `layer` may also be of objects, or of tiles with no shapes, whose painted cells are then solid.
   */
  collision(options: Progress & { layer?: LayerKey; cells?: Rect; outlines?: boolean } = {}): MapObject[] {
    const { layer, cells, outlines, onProgress, signal, ...others } = options;
    refuseOthers(others);
    const { runtime } = this;
    const name = outlines ? 'tileloom_map_outlines' : 'tileloom_map_collision';
    const values = [this.address, layer === undefined ? -1 : this.#indexOf(layer), cells && rectArgument(cells)];
    return takeObjects(runtime, withOptions(runtime, [], (given) => runtime.make(name, ...values, given), { onProgress, signal }));
  }

  /** Draws those pixels on the CPU. */
  draw(pixels: Rect, milliseconds = 0, options: { hiddenLayers?: string[] } = {}): Pixels {
    const { width, height } = pixels;
    const values = [this.address, rectArgument(pixels), Number(milliseconds)];
    const data = withOptions(this.runtime, settingsOf(options, this.#source, 'hiddenLayers'), (given) =>
      this.runtime.fill(4 * width * height, 1, 'tileloom_map_draw', ...values, given),
    );
    return { width, height, data: new Uint8ClampedArray(data) };
  }

  /** The image of one of `tilesets`, if it has one that could be read. */
  sheet(tileset: number): Pixels | undefined {
    if (!this.address || !this.#sheets[tileset]) return undefined;
    const { imageWidth: width, imageHeight: height } = this.tilesets[tileset];
    return { width, height, data: new Uint8ClampedArray(this.runtime.bytes(this.#sheets[tileset], 4 * width * height)) };
  }

  /** Gives the bytes of a `.tmx`, `.tmj`, `.ldtk`, `.csv`, `.json` or `.png` at that path, and of any files beside it. */
  save(path: string, options: SaveOptions = {}): SavedFiles {
    return save('tileloom_map', this, this.#source, path, options);
  }

  /** Makes it a level of an LDtk project, and gives the bytes of that whole project. */
  saveInto(project: string | URL, options: SaveIntoOptions = {}): Promise<SavedFiles> {
    return saveInto(this, project, options);
  }

  /** Gives the JSON of the command `collide`. */
  saveCollision(path: string, options: CollisionFileOptions = {}): SavedFiles {
    return saveCollision('tileloom_map', this, this.#source, path, options);
  }

  summary(): MapSummary {
    return summaryOf('tileloom_map', this) as MapSummary;
  }

  /** Of a world's or a project's map, it frees only what renderers keep. */
  override dispose(): void {
    this.#scene?.dispose();
    this.#scene = undefined;
    if (!this.#owner || this.#owner.isDisposed) super.dispose();
  }

  /** @internal Its geometry, which renderers share. */
  get scene(): number {
    const { runtime, address } = this;
    this.#scene ??= new Handle(runtime, runtime.make('scene_new', address), 'scene_free');
    return this.#scene.address;
  }

  /** For a function whose last parameter is its options. */
  #runWith(settings: Setting[], name: string, ...values: Argument[]): void {
    this.#edit(() => withOptions(this.runtime, settings, (given) => this.runtime.run(name, ...values, given)));
    this.warnings = this.runtime.warnings;
  }

  /** For work in which rules may add layers, even if it then fails. */
  #edit<T>(work: () => T): T {
    try {
      return work();
    } finally {
      if (this.runtime.call('tileloom_map_revision', this.address) !== this.#revision) this.#describe();
    }
  }

  #describe(): void {
    const { runtime } = this;
    const info = structs.mapInfo.read(runtime, runtime.call('tileloom_map_describe', this.address));
    this.#revision = runtime.call('tileloom_map_revision', this.address);
    this.layers = structs.layer
      .readList(runtime, info.layers, info.layerCount)
      .map((layer) => ({ ...layer, kind: layerKinds[layer.kind], visible: layer.visible !== 0 }));
    this.#sheets = [];
    this.tilesets = structs.tileset.readList(runtime, info.tilesets, info.tilesetCount).map(({ pixels, ...tileset }) => {
      this.#sheets.push(pixels);
      return tileset;
    });
    // A scene has a node for each layer that the map had when it was made.
    this.#scene?.dispose();
    this.#scene = undefined;
  }

  get #bounds(): Rect {
    if (this.infinite) throw new TypeError('an infinite map needs an area');
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  #indexOf(layer: LayerKey): number {
    const index = typeof layer === 'number' ? layer : this.layers.findIndex(({ name }) => name === layer);
    if (this.layers[index]) return index;
    const names = this.layers.map(({ name }) => JSON.stringify(name)).join(', ');
    throw new TileloomError('invalid-input', `there is no layer ${JSON.stringify(layer)}; the map has ${names}`);
  }

  #cell(layer: LayerKey, x: number, y: number): number[] {
    return [this.address, this.#indexOf(layer), toInt(x, 'x'), toInt(y, 'y')];
  }
}
