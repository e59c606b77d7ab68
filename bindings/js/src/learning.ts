import type { Finding } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import type { Size } from './numbers.js';
import { checkOptions, type Progress, type Setting, settingsOf, withOptions } from './options.js';
import { takeReport } from './report.js';
import { Runtime } from './runtime.js';

interface ArtOptions extends Progress {
  /** The sources and all that they refer to. With these, nothing is fetched or read. */
  files?: Files;
  /** In pixels, these three cut an image into tiles. */
  tileSize?: Size;
  margin?: number;
  spacing?: number;
}

/** An option that means nothing for the sources is refused. */
export interface LearnOptions extends ArtOptions {
  /** Of the recipe's maps, in cells. */
  size?: Size;
  /** Samples of what must not occur. */
  negatives?: (string | URL)[];
  /** The layers or groups of a map to learn; by default all. */
  layers?: string[];
  level?: string;
  /** Learns this terrain set, and not the map's cells. */
  terrainSet?: string;
  /** The opposite edges of each sample meet. */
  periodic?: boolean;
  /** Learns squares of that side, and not only pairs. Without it, an image is a sheet. */
  patterns?: number;
  /** With patterns, the poses in which samples also count. */
  symmetry?: 'none' | 'mirror' | 'turn' | 'all';
  /** With patterns, for a side view: maps stand on the samples' bottom rows. */
  ground?: boolean;
  /** How far the touching edges of a sheet's tiles may differ, from 0 to 255. */
  tolerance?: number;
}

export interface ImportOptions extends ArtOptions {
  tileSize: Size;
  /** By default, the sheet's size and pixels tell. */
  layout?: 'blob47' | 'corner16' | 'edge16' | '3x3' | 'a2' | 'plain';
  /** Repeats each tile's outermost pixels, so that filtering shows no lines. */
  extrude?: number;
}

export interface Learned {
  /** The one that was asked for, and any beside it. They refer to the art from where they are meant to lie. */
  files: SavedFiles;
  /** Such as "40 tiles and 212 pairs". */
  summary: string;
  /** What the art lacks. */
  warnings: Finding[];
}

type Make = (runtime: Runtime, path: string, options: number) => number;

async function run(source: Source, output: string, settings: Setting[], progress: Progress, make: Make): Promise<Learned> {
  const runtime = await Runtime.load();
  const work = (given: number): Learned => {
    const [files, report] = source.collect(runtime, output, (path) => takeReport(runtime, make(runtime, path, given)));
    return { files, summary: report.text, warnings: report.findings };
  };
  return source.load(runtime, () => withOptions(runtime, settings, work, progress));
}

/** Makes a recipe for the path `recipe`, from sample maps or images, from a terrain set, or from a sheet. */
export async function learn(sources: string | URL | (string | URL)[], recipe: string, options: LearnOptions = {}): Promise<Learned> {
  checkOptions(options);
  const { files, onProgress, signal, ...others } = options;
  const locations = [sources].flat();
  const source = new Source(locations[0], files);
  const paths = locations.map((location) => source.inputOf(location));
  const settings = settingsOf(
    others, source, 'tileSize', 'margin', 'spacing', 'size', 'negatives', 'layers', 'level', 'terrainSet',
    'periodic', 'patterns', 'symmetry', 'ground', 'tolerance',
  );
  return run(source, recipe, settings, { onProgress, signal }, (runtime, path, given) =>
    runtime.withTexts(paths, (...list) => runtime.make('tileloom_learn', ...list, path, given)),
  );
}

/** Makes a `.tsx` or `.tsj` for the path `tileset`, with the terrain sets of a sheet in a common layout, and a preview. */
export async function importSheet(sheet: string | URL, tileset: string, options: ImportOptions): Promise<Learned> {
  checkOptions(options);
  const { files, onProgress, signal, ...others } = options;
  const source = new Source(sheet, files);
  const settings = settingsOf(others, source, 'tileSize', 'margin', 'spacing', 'layout', 'extrude');
  return run(source, tileset, settings, { onProgress, signal }, (runtime, path, given) =>
    runtime.make('tileloom_import', source.path, path, given),
  );
}
