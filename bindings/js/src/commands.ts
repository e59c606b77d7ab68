// From files to a plain result in one call, as the commands of the same names.
import type { Finding } from './errors.js';
import { type Files, type SavedFiles, Source } from './files.js';
import type { Level } from './level.js';
import type { Rect } from './numbers.js';
import { checkOptions, type Progress, settingsOf, withOptions } from './options.js';
import { type Sweep, takeReport } from './report.js';
import { type LevelOptions, Rules, type RulesOptions, rulesSettings, type SweepOptions } from './rules.js';
import { rectArgument, Runtime } from './runtime.js';
import type { Encoding } from './saving.js';

export type GenerateOptions = RulesOptions & LevelOptions;

export interface MergeOptions extends Progress {
  /** The parts and all that they refer to. With these, nothing is fetched or read. */
  files?: Files;
  /** Cells that the parts must cover. */
  expected?: Rect;
  /** Cells that no part has stay empty. */
  allowGaps?: boolean;
  encoding?: Encoding;
}

export interface Merged {
  files: SavedFiles;
  /** In cells. */
  area: Rect;
  warnings: Finding[];
}

async function withRules<T>(location: string | URL, options: RulesOptions, use: (rules: Rules) => T): Promise<T> {
  const rules = await Rules.load(location, options);
  try {
    return use(rules);
  } finally {
    rules.dispose();
  }
}

/** From a recipe or a rule file to a level. */
export async function generate(location: string | URL, options: GenerateOptions = {}): Promise<Level> {
  checkOptions(options);
  const { seed, region, outputs, encoding, onProgress, signal, ...loading } = options;
  return withRules(location, { ...loading, endless: loading.endless ?? region !== undefined }, (rules) =>
    rules.generate({ seed, region, outputs, encoding, onProgress, signal }),
  );
}

/** As `Rules.sweep`. */
export async function sweep(location: string | URL, options: RulesOptions & SweepOptions = {}): Promise<Sweep> {
  checkOptions(options);
  const { seed, runs, contactSheet, onProgress, signal, ...loading } = options;
  return withRules(location, loading, (rules) => rules.sweep({ seed, runs, contactSheet, onProgress, signal }));
}

/** Every error and warning that can be found without generating. It rejects only if the file cannot be read. */
export async function check(location: string | URL, { files, ...options }: RulesOptions = {}): Promise<Finding[]> {
  const source = new Source(location, files);
  const settings = rulesSettings(options, source);
  const runtime = await Runtime.load();
  const run = (given: number): Finding[] => takeReport(runtime, runtime.make('tileloom_check', source.path, given)).findings;
  return source.load(runtime, () => withOptions(runtime, settings, run));
}

/** Joins the saved regions of one endless map, or folders of them, into a map, a picture or a world file, which keeps any edits. */
export async function merge(parts: (string | URL)[], output: string, options: MergeOptions = {}): Promise<Merged> {
  checkOptions(options);
  const { files: given, expected, onProgress, signal, ...others } = options;
  const locations = [parts].flat();
  const source = new Source(locations[0], given);
  const paths = locations.map((part) => source.inputOf(part));
  const settings = settingsOf(others, source, 'allowGaps', 'encoding');
  const runtime = await Runtime.load();
  const run = (handle: number): Merged => {
    const [files, area] = source.collect(runtime, output, (path) =>
      runtime.withTexts(paths, (...list) =>
        runtime.makeRect('tileloom_merge', ...list, path, expected && rectArgument(expected), handle),
      ),
    );
    return { files, area, warnings: runtime.warnings };
  };
  return source.load(runtime, () => withOptions(runtime, settings, run, { onProgress, signal }));
}

async function textOf(name: string): Promise<string> {
  const runtime = await Runtime.load();
  return takeReport(runtime, runtime.make(name)).text;
}

/** The JSON Schema of recipes, for editors. */
export const recipeSchema = async (): Promise<Record<string, unknown>> => JSON.parse(await textOf('tileloom_recipe_schema')) as Record<string, unknown>;

/** The reference page of recipes, in Markdown. */
export const recipeReference = (): Promise<string> => textOf('tileloom_recipe_reference');
