// The main job as a user runs it: starting, loading, generating and writing.
import { inScratchFolder, program, wallSeconds } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

export function whole() {
  const formats = ['tmj', 'tmx', 'json', 'ldtk', 'png'];
  startTable('Milliseconds for the whole command', ['recipe', ...formats]);
  inScratchFolder((folder) => {
    for (const [example, size] of [['dungeon', '56x41'], ['island', '104x76'], ['island', '329x240']]) {
      const generate = [program, 'generate', fromRoot(`examples/${example}/recipe.yaml`), '--size', size];
      const results = rounds(9, (seed) =>
        formats.map((format) => 1000 * wallSeconds([...generate, '--seed', `${seed}`, '-o', `${seed}.${format}`], folder)),
      );
      row([`${example}, ${size}`, ...formats.map((_, column) => figure(median(results.map((result) => result[column]))))]);
    }
  });
}
