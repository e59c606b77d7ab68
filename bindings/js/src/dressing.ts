import type { Finding } from './errors.js';
import { type Files, Source } from './files.js';
import { Handle } from './handle.js';
import type { Seed } from './numbers.js';
import { type Progress, settingsOf, withOptions } from './options.js';
import type { Step } from './report.js';
import { Runtime } from './runtime.js';

export interface DressOptions extends Progress {
  /** By default the map's own: those of its LDtk project, or those that Tiled would find. */
  rules?: DressRules;
  /** For Tiled's own rules: the map's `rules.txt` and all that it refers to, if the map was loaded from `files`. */
  files?: Files;
  /** By default LDtk's layers keep their seeds, and Tiled's rules take 0. */
  seed?: Seed;
}

export interface Dressed {
  /** Each with the number of places where it matched. */
  rules: (Step & { count: number })[];
  warnings: Finding[];
}

/** An artist's rules, for `TileMap.dress`: LDtk's auto-layers, or Tiled's Automapping. */
export class DressRules extends Handle {
  private constructor(runtime: Runtime, address: number) {
    super(runtime, address, 'tileloom_dress_rules_free');
  }

  /** A `rules.txt`, a rule map, or an LDtk project. Of that, `level` gives the optional groups, biome and seeds. */
  static async load(location: string | URL, options: { files?: Files; level?: string } = {}): Promise<DressRules> {
    const { files, ...others } = options;
    const source = new Source(location, files);
    const settings = settingsOf(others, source, 'level');
    const runtime = await Runtime.load();
    const address = await source.load(
      runtime,
      () => withOptions(runtime, settings, (given) => runtime.make('tileloom_dress_rules_load', source.path, given)),
      (early) => runtime.free('tileloom_dress_rules_free', early),
    );
    return new DressRules(runtime, address);
  }
}
