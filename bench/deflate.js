// Measures what patching libdeflate's streams gains in writing a PNG.
import { inScratchFolder, output, program } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, row, startTable } from './table.js';

/** @typedef {{ name: string, cpu_time: number, bytes: number, heap: number }} Run */

export function deflate() {
  startTable('Compressing a picture', ['picture', 'way', 'level 1', 'level 4', 'level 6', 'heap, MB']);
  inScratchFolder((folder) => {
    for (const [example, size] of [['dungeon', '56x41'], ['island', '512x512']]) {
      const picture = `${folder}/${example}.png`;
      output([program, 'generate', fromRoot(`examples/${example}/recipe.yaml`), '--size', size, '--seed', '1', '-o', picture]);
      const flags = ['format=json', 'repetitions=3', 'enable_random_interleaving=true', 'min_time=0.1'];
      const report = output([fromRoot('build/release/tileloom_deflate_bench'), picture, ...flags.map((flag) => `--benchmark_${flag}`)]);
      /** @type {Run[]} */
      const runs = JSON.parse(report).benchmarks;
      for (const way of ['patched', 'zlib', 'whole']) {
        const levels = [1, 4, 6].map((level) => runs.filter((run) => run.name === `${picture}/${way}/${level}`));
        const costs = levels.map((same) => `${figure(median(same.map((run) => run.cpu_time)))} ms, ${figure(same[0].bytes / 1e3)} KB`);
        row([`${example}, ${size}`, way, ...costs, figure(levels[2][0].heap / 1e6)]);
      }
    }
  });
}
