// The example recipes, timed by `tileloom bench`.
import { output, program } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

/** @type {(name: string, flags: (string | number)[]) => {mean: number, slowest: number}} */
function timeRecipe(name, flags) {
  return JSON.parse(output([program, 'bench', fromRoot(`examples/${name}/recipe.yaml`), '--json', ...flags.map(String)]));
}

export function recipes() {
  startTable('Milliseconds at the default size, one thread, 500 seeds', ['recipe', 'mean', 'slowest']);
  for (const name of ['dungeon', 'caves', 'island']) {
    const { mean, slowest } = timeRecipe(name, ['--seed', 0, '--runs', 500, '--threads', 1]);
    row([name, figure(mean * 1000), figure(slowest * 1000)]);
  }

  startTable('The island, in nanoseconds a cell', ['256×256', '2048×2048', 'ratio', 'two threads', 'speed-up']);
  /** @type {(side: number, runs: number, threads: number, round: number) => number} */
  const perCell = (side, runs, threads, round) =>
    (timeRecipe('island', ['--size', side, '--runs', runs, '--threads', threads, '--seed', round * runs]).mean / side ** 2) * 1e9;
  const results = rounds(9, (round) => [perCell(256, 60, 1, round), perCell(2048, 2, 1, round), perCell(2048, 2, 2, round)]);
  const [small, large, shared] = [0, 1, 2].map((column) => median(results.map((result) => result[column])));
  row([figure(small), figure(large), (large / small).toFixed(2), figure(shared), `${(large / shared).toFixed(2)}×`]);
}
