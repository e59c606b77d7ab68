// Measures `learn`, and the overlapping model on the recipes that it writes.
import { existsSync } from 'node:fs';

import { inScratchFolder, output, program, wallSeconds } from './measure.js';
import { fromRoot, mxgmnFolder } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

export function learning() {
  const sides = [125, 250, 500, 1000];
  startTable('Seconds for `learn`', ['model', ...sides.map((side) => `${side}²`)]);
  inScratchFolder((folder) => {
    for (const side of sides)
      output([program, 'generate', fromRoot('examples/pipes/pipes.xml'), ...`-q --seed 1 --size ${side} -o`.split(' '), `${folder}/${side}.tmx`]);
    for (const [model, ...flags] of [['pairs'], ['2 × 2 patterns', '--patterns', '2']]) {
      /** @param {number} side */
      const learn = (side) => wallSeconds([program, 'learn', `${side}.tmx`, ...flags, '-o', 'learned.yaml'], folder);
      row([model, ...sides.map((side) => figure(median(rounds(3, () => learn(side)))))]);
    }
  });
}

export function patterns() {
  startTable('Milliseconds with 3 × 3 patterns', ['sample', 'settings', '96²', '512²']);
  inScratchFolder((folder) => {
    const recipe = `${folder}/learned.yaml`;
    /** @type {(side: number, runs: number) => string} */
    const time = (side, runs) =>
      figure(1000 * JSON.parse(output([program, 'bench', recipe, ...`--json -q --threads 1 --seed 0 --size ${side} --runs ${runs}`.split(' ')])).mean);
    for (const [name, settings] of [
      ['Dungeon', '--symmetry 8'],
      ['Flowers', '--symmetry 2 --ground'],
      ['Lake', '--symmetry 8'],
      ['Maze', '--symmetry 8'],
      ['Skyline', '--symmetry 2 --ground'],
      ['Village', '--symmetry 2'],
    ]) {
      const sample = `${mxgmnFolder}/samples/${name}.png`;
      if (!existsSync(sample)) continue;
      wallSeconds([program, 'learn', sample, ...`--patterns 3 --periodic ${settings} -o`.split(' '), recipe], folder);
      row([name, `\`${settings}\``, time(96, 12), time(512, 3)]);
    }
  });
}
