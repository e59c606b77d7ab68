// Runs Tileloom and its peers as child processes.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';

import { fromRoot } from './sets.js';

/** @typedef {import('./sets.js').RuleSet} RuleSet */

export const program = fromRoot('build/release/tileloom');
const oneCore = ['taskset', '--cpu-list', '0'];

/** @type {(command: string[]) => string} */
export const output = ([name, ...rest]) => execFileSync(name, rest, { encoding: 'utf8' });

/** @type {(set: RuleSet, side: number, seed: number) => string[]} */
const mapArguments = (set, side, seed) => [
  set.path,
  ...(set.subset ? ['--subset', set.subset] : []),
  ...`--wrap --quiet --size ${side} --seed ${seed}`.split(' '),
];

/**
 * The mean seconds a map, over seeds that differ from round to round.
 * @type {(set: RuleSet, job: { side: number, runs: number, round: number, threads?: number }) => number}
 */
export function timeTileloom(set, { side, runs, round, threads = 1 }) {
  const flags = `--json --runs ${runs} --threads ${threads}`.split(' ');
  const command = [program, 'bench', ...mapArguments(set, side, round * runs), ...flags];
  const result = JSON.parse(output(threads === 1 ? [...oneCore, ...command] : command));
  if (result.unsolved_blocks > 0) throw new Error(`${set.name} left blocks unsolved`);
  return result.mean;
}

/**
 * The maps that the peer finished before it hung, crashed or was done.
 * @type {(kind: string, set: RuleSet, side: number, runs: number) => { seconds: number, tiles: number[] }[]}
 */
export function runPeer(kind, set, side, runs) {
  const peer = [process.execPath, fromRoot('bench/peer.js'), kind, set.name, `${side}`, `${runs}`];
  const [name, ...rest] = [...oneCore, ...peer];
  const { stdout } = spawnSync(name, rest, {
    encoding: 'utf8',
    timeout: 4000 + 3000 * runs,
    maxBuffer: 1 << 28,
  });
  return stdout.split('\n').filter(Boolean).map((line) => JSON.parse(line));
}

/** @type {(command: string[], folder: string) => number} */
export function wallSeconds([name, ...rest], folder) {
  const start = performance.now();
  execFileSync(name, rest, { cwd: folder, stdio: 'ignore' });
  return (performance.now() - start) / 1000;
}

/**
 * User and system time together. Bash counts milliseconds, where GNU `time` counts hundredths.
 * @type {(command: string[]) => number}
 */
export function processorSeconds(command) {
  const times = output(['bash', '-c', 'TIMEFORMAT="%3U %3S" LC_ALL=C; { time "$@" 2>&3; } 3>&2 2>&1', 'bash', ...command]);
  const [user, system] = times.split(' ').map(Number);
  return user + system;
}

/** @type {<T>(use: (folder: string) => T) => T} */
export function inScratchFolder(use) {
  const folder = mkdtempSync(`${tmpdir()}/tileloom-bench-`);
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Peak resident bytes and wall seconds of a whole `generate` to CSV, on all cores.
 * @type {(set: RuleSet, side: number) => { bytes: number, seconds: number }}
 */
export const measureProcess = (set, side) =>
  inScratchFolder((folder) => {
    const generate = [program, 'generate', ...mapArguments(set, side, 0), '-o', `${folder}/map.csv`];
    output(['time', '--format', '%M %e', '--output', `${folder}/use`, ...generate]);
    const [kibibytes, seconds] = readFileSync(`${folder}/use`, 'utf8').split(' ').map(Number);
    return { bytes: kibibytes * 1024, seconds };
  });

/**
 * The tiles of one map with its rooms kept, its layers merged back into one.
 * @type {(set: RuleSet, side: number, seed: number, tileCount: number) => number[]}
 */
export const tileloomTiles = (set, side, seed, tileCount) =>
  inScratchFolder((folder) => {
    const path = `${folder}/map.json`;
    output([program, 'generate', ...mapArguments(set, side, seed), '--rooms', 'keep', '-o', path]);
    /** @type {{ layers: { rows: number[][] }[] }} */
    const { layers } = JSON.parse(readFileSync(path, 'utf8'));
    return layers
      .map(({ rows }) => rows.flat())
      .reduce((below, above) => above.map((tile, cell) => (tile < tileCount ? tile : below[cell])));
  });
