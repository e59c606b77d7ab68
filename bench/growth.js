// How costs grow when a job becomes ten times as large.
import { inScratchFolder, output, processorSeconds, program } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

/** The first shows what a command costs whatever its size. */
const sides = [32, 316, 1000];
const seeds = 7;

/** @type {(recipe: string, side: number, seed: number) => string[]} */
const generate = (recipe, side, seed) => [program, 'generate', fromRoot(recipe), ...`-q --threads 1 --size ${side} --seed ${seed}`.split(' ')];

export function growth() {
  startTable('Milliseconds of processor time', ['job', '316²', '1000²', 'ratio']);
  inScratchFolder((folder) => {
    /** @type {(recipe: string) => (side: number, seed: number) => number} */
    const generating = (recipe) => (side, seed) => processorSeconds([...generate(`bench/growth/${recipe}.yaml`, side, seed), '-o', `${folder}/map.csv`]);
    /** @type {(side: number, seed: number) => number} */
    const colliding = (side, seed) => {
      output([...generate('bench/growth/collide.yaml', side, seed), '-o', `${folder}/map.tmx`]);
      return processorSeconds([program, 'collide', `${folder}/map.tmx`, ...'-q --layer ground --outlines -o'.split(' '), `${folder}/collision.json`]);
    };
    for (const [job, measure] of Object.entries({
      '`roads` through caves': generating('roads'),
      '`join` with `loops: 1`': generating('join'),
      'a `wfc` step with a `path`': generating('path'),
      '`collide --outlines`': colliding,
    })) {
      const results = rounds(seeds, (seed) => sides.map((side) => 1000 * measure(side, seed)));
      const [start, small, large] = sides.map((_, column) => median(results.map((result) => result[column])));
      row([job, figure(small - start), figure(large - start), ((large - start) / (small - start)).toFixed(1)]);
    }
  });
}

export function ldtk() {
  const report = output([fromRoot('build/release/tileloom_ldtk_bench'), '--benchmark_format=json']);
  startTable('LDtk at ten times the size', ['of', 'write, ms', 'ratio', 'read, ms', 'ratio', 'heap to read, in files', 'ratio']);
  for (const run of JSON.parse(report).benchmarks) {
    if (run.error_occurred) throw new Error(`${run.name}: ${run.error_message}`);
    const counters = ['write_ms', 'write_ratio', 'read_ms', 'read_ratio', 'read_heap_in_files', 'read_heap_ratio'];
    row([run.name.split('/')[1], ...counters.map((counter) => figure(run[counter]))]);
  }
}
