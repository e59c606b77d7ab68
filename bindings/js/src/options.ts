import type { Source } from './files.js';
import { type Rect, sides, type Size, toInt } from './numbers.js';
import { type Argument, rectArgument, type Runtime } from './runtime.js';

/** For long work. Outside a `GeneratorWorker`, timers and events wait for it, so only `onProgress` can abort the signal meanwhile. */
export interface Progress {
  /** Takes the share of a stage that is done, from 0 to 1. It may not use the library. A throw stops the work as the signal does. */
  onProgress?: (stage: string, done: number) => void;
  signal?: AbortSignal;
}

/** @internal A setter of tileloom.h, without its prefix, and its values. */
export type Setting = [name: string, ...values: Argument[]];
type Setter = (value: never, source: Source) => Setting[];

const flag = (name: string) => (value: boolean): Setting[] => [[name, value ? 1 : 0]];
const text = (name: string) => (value: string): Setting[] => [[name, String(value)]];
const texts = (name: string) => (values: string[]): Setting[] => [values].flat().map((value) => [name, String(value)]);
const whole = (name: string, what: string) => (value: number): Setting[] => [[name, toInt(value, what)]];
const size = (name: string) => (value: Size): Setting[] => [[name, ...sides(value)]];
const rect = (name: string) => (value: Rect): Setting[] => [[name, rectArgument(value)]];

const setters = {
  size: size('set_size'),
  parameters: (values: object): Setting[] => Object.entries(values ?? {}).map(([name, value]) => ['set_parameter', name, String(value)]),
  endless: flag('set_endless'),
  wrap: flag('set_wrap'),
  subset: text('set_subset'),
  rooms: text('set_rooms'),
  floor: texts('add_floor'),
  order: text('set_order'),
  effort: whole('set_effort', 'the effort'),
  tileset: (path: string, source: Source): Setting[] => [['set_tileset', source.pathOf(path)]],
  tileSize: size('set_tile_size'),
  level: text('set_level'),
  into: (path: string | URL, source: Source): Setting[] => [['set_into', source.pathOf(path)]],
  layers: texts('add_layer'),
  embed: flag('set_embed'),
  format: text('set_format'),
  encoding: text('set_encoding'),
  hiddenLayers: texts('add_hidden_layer'),
  milliseconds: (value: number): Setting[] => [['set_time', Number(value)]],
  pixels: rect('set_pixels'),
  cells: rect('set_cells'),
  zoom: whole('set_zoom', 'the zoom'),
  background: text('set_background'),
  nearest: flag('set_nearest'),
  outsideEmpty: flag('set_outside_empty'),
  locks: texts('add_lock'),
  allowGaps: flag('set_allow_gaps'),
  negatives: (paths: string[], source: Source): Setting[] => [paths].flat().map((path) => ['add_negative', source.inputOf(path)]),
  periodic: flag('set_periodic'),
  patterns: whole('set_patterns', "a pattern's side"),
  symmetry: text('set_symmetry'),
  ground: flag('set_ground'),
  terrainSet: text('set_terrain_set'),
  tolerance: whole('set_tolerance', 'the tolerance'),
  margin: whole('set_margin', 'the margin'),
  spacing: whole('set_spacing', 'the spacing'),
  layout: text('set_layout'),
  extrude: whole('set_extrude', 'the extrusion'),
} satisfies Record<string, Setter>;

/** @internal Refuses any option but those that the call `takes`. */
export function settingsOf(options: object, source: Source, ...takes: (keyof typeof setters)[]): Setting[] {
  return Object.entries(options).flatMap(([key, value]) => {
    const name = takes.find((taken) => taken === key) ?? refuse(key);
    return value === undefined ? [] : setters[name](value as never, source);
  });
}

/** @internal With `progress`, the call also stops early if files are still to be fetched. */
export function withOptions<T>(runtime: Runtime, settings: Setting[], use: (options: number) => T, progress?: Progress): T {
  const { onProgress, signal } = progress ?? {};
  signal?.throwIfAborted();
  return runtime.using(runtime.call('tileloom_options_new'), 'tileloom_options_free', (options) => {
    runtime.call('use_host_files', options);
    if (onProgress || (progress && runtime.files.areMissing)) runtime.call('use_host_progress', options);
    for (const [name, ...values] of settings) runtime.call(`tileloom_options_${name}`, options, ...values);

    // An exception must not pass through the module, so it cancels the work and is thrown afterwards.
    const reasons: unknown[] = [];
    runtime.warnings = [];
    runtime.progress = (stage, done) => {
      try {
        if (reasons.length === 0) onProgress?.(stage, done);
        signal?.throwIfAborted();
      } catch (reason) {
        reasons.push(reason);
      }
      return reasons.length === 0;
    };
    try {
      return use(options);
    } catch (error) {
      throw reasons.length > 0 ? reasons[0] : error;
    } finally {
      runtime.progress = undefined;
    }
  });
}

/** @internal */
export function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null) throw new TypeError('the options are an object, such as { seed: 7 }');
}

function refuse(name: string): never {
  throw new TypeError(`there is no option "${name}" here`);
}

/** @internal A misspelt or misplaced option would otherwise do nothing, and say nothing. */
export function refuseOthers(others: object): void {
  Object.keys(others).forEach(refuse);
}
