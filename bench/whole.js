// The main job as a user runs it: starting, loading, generating and writing.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

export function whole() {
  const formats = ['tmj', 'tmx', 'json', 'ldtk', 'png'];
  const folder = mkdtempSync(join(tmpdir(), 'tileloom-'));
  /** @type {(example: string, size: string, format: string, seed: number) => number} */
  const time = (example, size, format, seed) => {
    const words = ['generate', fromRoot(`examples/${example}/recipe.yaml`), '--size', size, '--seed', String(seed)];
    const start = performance.now();
    execFileSync(fromRoot('build/release/tileloom'), [...words, '-o', join(folder, `${seed}.${format}`)], { stdio: 'ignore' });
    return performance.now() - start;
  };
  startTable('Milliseconds for the whole command', ['recipe', ...formats]);
  for (const [example, size] of [['dungeon', '56x41'], ['island', '104x76'], ['island', '329x240']]) {
    const results = rounds(9, (seed) => formats.map((format) => time(example, size, format, seed)));
    row([`${example}, ${size}`, ...formats.map((_, column) => figure(median(results.map((result) => result[column]))))]);
  }
  rmSync(folder, { recursive: true });
}
