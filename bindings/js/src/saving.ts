// What a map and a project both do.
import type { Finding } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import type { Handle } from './handle.js';
import type { Rect } from './numbers.js';
import { type Progress, type Setting, settingsOf, withOptions } from './options.js';
import { takeReport } from './report.js';
import { type Argument, rectArgument } from './runtime.js';

/** Of Tiled's tile layers. */
export type Encoding = 'csv' | 'xml' | 'base64' | 'gzip' | 'zlib' | 'zstd';

export interface SaveOptions extends Progress {
  /** Copies external tilesets and templates into a Tiled map, as Phaser needs. */
  embed?: boolean;
  /** Whatever the path ends in. */
  format?: 'tmx' | 'tmj';
  /** By default, as they were read, or else `csv`. */
  encoding?: Encoding;
  // The rest are for a `.png`.
  hiddenLayers?: string[];
  milliseconds?: number;
  /** Only these pixels, or only these cells. */
  pixels?: Rect;
  cells?: Rect;
}

export interface SaveIntoOptions extends Progress {
  /** The project and all that it refers to. With these, nothing is fetched or read. */
  files?: Files;
  /** The level to add or to replace. Without it, none is replaced. */
  level?: string;
  /** The `.ldtk` path that the result is meant for; by default, the project's own. */
  output?: string;
}

export interface CollisionFileOptions extends Progress {
  /** Layers of tiles, values or objects, or groups. By default, all tiles and values. */
  layers?: string[];
  cells?: Rect;
  /** Adds closed outlines with no inner seams. */
  outlines?: boolean;
}

interface Totals {
  orientation: string;
  tiles: number;
  objects: number;
  /** How many objects each has. */
  classes: Record<string, number>;
}

/** As the command `info --json` prints it. */
export interface MapSummary extends Totals {
  name: string;
  class: string;
  width: number;
  height: number;
  tile_width: number;
  tile_height: number;
  infinite: boolean;
  properties: Record<string, unknown>;
  tilesets: { name: string; count: number | null; tile_width: number; tile_height: number; image: string | null; wangsets: { name: string; colors: string[] }[] }[];
  layers: { id: number; name: string; class: string; kind: string; group: number | null; visible: boolean; count: number }[];
}

/** A project with one level has that level's. */
export type ProjectSummary = MapSummary | (Totals & { levels: (MapSummary & { world: string; x: number; y: number; depth: number })[] });

type Prefix = 'tileloom_map' | 'tileloom_project';
type Saved = Handle & { warnings: Finding[] };

function saveWith(name: string, saved: Saved, source: Source, path: string, values: Argument[], settings: Setting[], progress: Progress): SavedFiles {
  const { runtime } = saved;
  const [files] = source.collect(runtime, path, (target) =>
    withOptions(runtime, settings, (given) => runtime.run(name, saved.address, target, ...values, given), progress),
  );
  saved.warnings = runtime.warnings;
  return files;
}

/** @internal */
export function save(prefix: Prefix, saved: Saved, source: Source, path: string, options: SaveOptions): SavedFiles {
  const { onProgress, signal, ...others } = options;
  const settings = settingsOf(others, source, 'embed', 'format', 'encoding', 'hiddenLayers', 'milliseconds', 'pixels', 'cells');
  return saveWith(`${prefix}_save`, saved, source, path, [], settings, { onProgress, signal });
}

/** @internal */
export async function saveInto(map: Saved, project: string | URL, options: SaveIntoOptions): Promise<SavedFiles> {
  const { files, output = String(project), onProgress, signal, ...others } = options;
  const source = new Source(project, files);
  const settings = [...settingsOf({ into: project }, source, 'into'), ...settingsOf(others, source, 'level')];
  return source.load(map.runtime, () => saveWith('tileloom_map_save', map, source, output, [], settings, { onProgress, signal }));
}

/** @internal */
export function saveCollision(prefix: Prefix, saved: Saved, source: Source, path: string, options: CollisionFileOptions): SavedFiles {
  const { cells, outlines, onProgress, signal, ...others } = options;
  const values = [cells && rectArgument(cells), outlines ? 1 : 0];
  return saveWith(`${prefix}_save_collision`, saved, source, path, values, settingsOf(others, source, 'layers'), { onProgress, signal });
}

/** @internal */
export const summaryOf = (prefix: Prefix, { runtime, address }: Handle): ProjectSummary =>
  JSON.parse(takeReport(runtime, runtime.make(`${prefix}_summary`, address)).text) as ProjectSummary;
