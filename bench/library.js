// Measures the library, through build/release/tileloom_bench.
import { output } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, row, startTable } from './table.js';

/** @typedef {{ run_name: string, run_type: string, cpu_time: number, time_unit: string } & Record<string, number>} Run */

/** @type {Record<string, number>} */
const nanoseconds = { ns: 1, us: 1e3, ms: 1e6 };

/** @param {number} time */
function spell(time) {
  if (time < 1e3) return `${figure(time)} ns`;
  return time < 1e6 ? `${figure(time / 1e3)} µs` : `${figure(time / 1e6)} ms`;
}

/** @type {(filter: string) => { named: (name: string) => Run[], time: (name: string) => number }} */
function runNative(filter) {
  const flags = ['format=json', 'repetitions=5', 'enable_random_interleaving=true', 'min_time=0.2', `filter=${filter}`];
  const report = output([fromRoot('build/release/tileloom_bench'), ...flags.map((flag) => `--benchmark_${flag}`)]);
  /** @type {Run[]} */
  const runs = JSON.parse(report).benchmarks.filter((/** @type {Run} */ run) => !run.error_occurred);
  /** @param {string} name */
  const named = (name) => runs.filter((run) => run.run_type === 'iteration' && run.run_name.startsWith(name));
  /** @param {string} name */
  const time = (name) => median(named(name).map((run) => (name.includes('in_tiled') ? run.real_time : run.cpu_time) * nanoseconds[run.time_unit]));
  return { named, time };
}

export function noise() {
  const { named, time } = runNative('^simplex');
  startTable('Three octaves of simplex noise', ['instructions', 'ns a cell']);
  for (const target of ['best', 'avx2', 'sse4', 'scalar']) {
    if (named(`simplex/${target}`).length > 0) row([target, figure(time(`simplex/${target}`) / 1024 ** 2)]);
  }
}

export function dressing() {
  const { named, time } = runNative('^(automap|dress)_');
  startTable('Dressing, on one core', ['work', 'time', 'baseline', 'its time', 'ratio']);
  for (const [work, name, baseline, baselineName] of [
    ['the platformer rules, 810²', 'dress_ldtk/810', '256², a tenth of the cells', 'dress_ldtk/256'],
    ['one edit, 2048²', 'dress_ldtk_edit/2048', '256²', 'dress_ldtk_edit/256'],
    ['the sewer rules, 1024²', 'automap_sewers/1024', 'Tiled', 'automap_sewers_in_tiled'],
    ['ten times the cells', 'automap_sewers/3238', '1024²', 'automap_sewers/1024'],
    ['one edit, 2048²', 'automap_sewers_edit/2048', '256²', 'automap_sewers_edit/256'],
    ['625 rules on noise, 1024²', 'automap_625_rules/1024', 'the sewer rules', 'automap_sewers/1024'],
    ['one edit of those, 2048²', 'automap_625_rules_edit/2048', '256²', 'automap_625_rules_edit/256'],
  ]) {
    if (named(name).length === 0 || named(baselineName).length === 0) continue;
    row([work, spell(time(name)), baseline, spell(time(baselineName)), figure(time(name) / time(baselineName))]);
  }
}

export function library() {
  const { named, time } = runNative('^(tile_|layer_|autotile_|collision_)');
  startTable('The library', ['work', 'time', 'baseline', 'its time', 'ratio']);
  for (const [work, name, baseline, baselineName] of [
    ['random read, 1024²', 'tile_reads<Layer', 'a flat array', 'tile_reads<Flat'],
    ['random write, 1024²', 'tile_writes<Layer', 'a flat array', 'tile_writes<Flat'],
    ['the same', 'tile_writes<Layer', 'one that counts changes', 'tile_writes<Counted'],
    ['blob autotile, 1024²', 'autotile_whole_layer/variants:1', '`memcpy`', 'autotile_baseline'],
    ['the same with 3 variants', 'autotile_whole_layer/variants:3', '`memcpy`', 'autotile_baseline'],
    ['edit and refresh, 4096²', 'autotile_edit_and_refresh/side:4096/spread:4096', '256²', 'autotile_edit_and_refresh/side:256'],
    ['edit and collision update, 4096²', 'collision_update/square/4096', '256²', 'collision_update/square/256'],
    ['the same with slopes', 'collision_update/sloped/4096', '256²', 'collision_update/sloped/256'],
  ]) {
    row([work, spell(time(name)), baseline, spell(time(baselineName)), (time(name) / time(baselineName)).toFixed(2)]);
  }
  for (const work of ['rectangles', 'outlines']) {
    row([`collision ${work}, 2048² cave`, spell(time(`collision_${work}/square`)), '', '', '']);
  }
  const [memory] = named('layer_memory');
  console.log(`\nA full layer takes ${figure(memory.bytes_a_cell)} bytes a cell; a map with an empty one, ${memory.empty_bytes} bytes.`);
}
