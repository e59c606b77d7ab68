// Measures maps: the library through build/release/tileloom_bench, and the program beside Tiled's.
import { execFileSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';

import { inScratchFolder, output, program } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

/** @typedef {{ run_name: string, run_type: string, cpu_time: number, time_unit: string } & Record<string, number>} Run */

/** @type {Record<string, number>} */
const nanoseconds = { ns: 1, us: 1e3, ms: 1e6 };

/** @param {number} time */
function spell(time) {
  if (time < 1e3) return `${figure(time)} ns`;
  return time < 1e6 ? `${figure(time / 1e3)} µs` : `${figure(time / 1e6)} ms`;
}

export function library() {
  const flags = ['format=json', 'repetitions=5', 'enable_random_interleaving=true', 'min_time=0.2', 'filter=^(tile_|layer_|autotile_|collision_)'];
  const report = output([fromRoot('build/release/tileloom_bench'), ...flags.map((flag) => `--benchmark_${flag}`)]);
  /** @type {Run[]} */
  const runs = JSON.parse(report).benchmarks;
  /** @param {string} name */
  const named = (name) => runs.filter((run) => run.run_type === 'iteration' && run.run_name.startsWith(name));
  /** @param {string} name */
  const time = (name) => median(named(name).map((run) => run.cpu_time * nanoseconds[run.time_unit]));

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

/**
 * Random tiles of the coast's sheet; `shares` says how full each layer is.
 * @type {(side: number, shares: number[]) => string}
 */
function randomTmx(side, shares) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const layers = shares.map((share, index) => {
    const gid = () => (random() < share ? 1 + Math.floor(random() * 24) : 0);
    const csv = rounds(side, () => rounds(side, gid).join(',')).join(',\n');
    return `<layer id="${index + 1}" name="layer${index}" width="${side}" height="${side}"><data encoding="csv">\n${csv}\n</data></layer>`;
  });
  const grid = 'tilewidth="16" tileheight="16"';
  return `<map version="1.8" orientation="orthogonal" width="${side}" height="${side}" ${grid}>
<tileset firstgid="1" name="coast" ${grid}><image source="${fromRoot('examples/coast/tiles.png')}"/></tileset>
${layers.join('\n')}\n</map>\n`;
}

/** @type {(command: string[], folder: string) => number} */
function wallSeconds([name, ...rest], folder) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', HOME: folder };
  const start = performance.now();
  execFileSync(name, rest, { cwd: folder, env, stdio: 'ignore' });
  return (performance.now() - start) / 1000;
}

export function tiled() {
  startTable('The whole process, beside Tiled', ['work', 'Tileloom, s', 'Tiled, s', 'ratio', 'size of the file']);
  inScratchFolder((folder) => {
    writeFileSync(`${folder}/small.tmx`, randomTmx(256, [1, 0.3, 0.1]));
    writeFileSync(`${folder}/large.tmx`, randomTmx(2048, [1]));
    const rasterize = 'tmxrasterizer --no-smoothing small.tmx theirs.png';
    for (const [work, ours, theirs, extension] of [
      ['`render`, 256², three layers', 'render small.tmx -o ours.png', rasterize, 'png'],
      ['the same on one thread', 'render small.tmx -o ours.png --threads 1', rasterize, 'png'],
      ['`convert`, 2048² CSV to TMJ', 'convert large.tmx ours.tmj', 'tiled --export-map json large.tmx theirs.tmj', 'tmj'],
    ]) {
      const times = rounds(5, () => [[program, ...ours.split(' ')], theirs.split(' ')].map((command) => wallSeconds(command, folder)));
      const [ourTime, theirTime] = [0, 1].map((column) => median(times.map((pair) => pair[column])));
      const [ourSize, theirSize] = ['ours', 'theirs'].map((name) => statSync(`${folder}/${name}.${extension}`).size);
      row([work, figure(ourTime), figure(theirTime), `${figure(theirTime / ourTime)}×`, `${(ourSize / theirSize).toFixed(2)}×`]);
    }
  });
}
