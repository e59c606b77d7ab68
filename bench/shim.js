// Times tileloom/blazin beside BlazinWFC, in this one process, with the same call to each.
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';

import { fromRoot, sets } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

/** @type {(name: string) => Promise<any>} */
const load = async (name) => Object.values(await import(name)).at(-1);

/**
 * Milliseconds, or none if it hung, as BlazinWFC sometimes does.
 * @type {(work: () => unknown) => number[]}
 */
function time(work) {
  const timed = () => {
    const start = performance.now();
    work();
    return [performance.now() - start];
  };
  try {
    return runInNewContext('timed()', { timed }, { timeout: 20_000 });
  } catch (error) {
    if (/** @type {{ code?: string }} */ (error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return [];
    throw error;
  }
}

export async function shim() {
  const [count, side] = [15, 100];
  const [Ours, Theirs] = [await load(pathToFileURL(fromRoot('bindings/js/dist/blazin.js')).href), await load('blazinwfc')];
  startTable('Milliseconds for 100×100 in one Node process', ['set', 'tileloom/blazin', 'BlazinWFC', 'ratio']);
  for (const set of sets.filter(({ format }) => format === 'blazin')) {
    const definition = await load(pathToFileURL(set.path).href);
    // A new solver each time, since a second layered map from one of BlazinWFC's is corrupt.
    const run = (/** @type {any} */ WFC, size = side) => time(() => new WFC(definition).collapse(size));
    for (const WFC of [Ours, Theirs]) rounds(5, () => run(WFC, 30));
    const results = rounds(count, () => [run(Ours), run(Theirs)]);
    const [ours, theirs] = [0, 1].map((column) => results.flatMap((result) => result[column]));
    const finished = theirs.length < count ? ` (${theirs.length} of ${count})` : '';
    row([set.name, figure(median(ours)), figure(median(theirs)) + finished, `${figure(median(theirs) / median(ours))}×`]);
  }
}
