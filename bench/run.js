// Prints the tables of docs/performance.md. Usage: run.js [SECTION...]
//
// What is compared runs in alternation, so that a busy machine slows both sides alike.
import { cpus } from 'node:os';

import { deflate } from './deflate.js';
import { growth, ldtk } from './growth.js';
import { learning, patterns } from './learning.js';
import { dressing, library, noise } from './library.js';
import { measureProcess, runPeer, tileloomTiles, timeTileloom } from './measure.js';
import { recipes } from './recipes.js';
import { sets } from './sets.js';
import { shim } from './shim.js';
import { figure, median, rounds, row, startTable } from './table.js';
import { tiled } from './tiled.js';
import { whole } from './whole.js';

/** @type {(peer: number[], tries: number, ours: number) => string[]} */
function against(peer, tries, ours) {
  if (peer.length === 0) return [`none of ${tries} finished`, ''];
  const finished = peer.length < tries ? ` (${peer.length} of ${tries})` : '';
  return [figure(median(peer) * 1000) + finished, `${figure(median(peer) / ours)}×`];
}

function peers() {
  const [count, side] = [15, 100];
  startTable('Milliseconds for 100×100', ['set', 'Tileloom', 'BlazinWFC', 'ratio', 'wavefunctioncollapse', 'ratio']);
  for (const set of sets) {
    const results = rounds(count, (round) => ({
      ours: timeTileloom(set, { side, runs: 50, round }),
      blazin: set.format === 'blazin' ? runPeer('blazin', set, side, 1) : [],
      npm: runPeer('npm', set, side, 1),
    }));
    const ours = median(results.map((result) => result.ours));
    /** @param {'blazin' | 'npm'} peer */
    const columns = (peer) =>
      against(results.flatMap((result) => result[peer].map((map) => map.seconds)), count, ours);
    row([set.name, figure(ours * 1000), ...(set.format === 'blazin' ? columns('blazin') : ['', '']), ...columns('npm')]);
  }
}

function mix() {
  const [maps, side] = [30, 100];
  startTable('Tile mix against BlazinWFC', ['set', 'total variation']);
  for (const set of sets.filter(({ format }) => format === 'blazin')) {
    const theirs = runPeer('blazin-unsplit', set, side, maps).flatMap((map) => map.tiles);
    const tileCount = theirs.reduce((a, b) => Math.max(a, b)) + 1;
    const ours = rounds(maps, (seed) => tileloomTiles(set, side, seed, tileCount)).flat();
    /** @type {number[]} */
    const excess = Array(tileCount).fill(0);
    for (const tile of ours) excess[tile] += 1 / ours.length;
    for (const tile of theirs) excess[tile] -= 1 / theirs.length;
    row([set.name, (excess.reduce((sum, share) => sum + Math.abs(share), 0) / 2).toFixed(3)]);
  }
}

function scale() {
  startTable('Nanoseconds a cell, one thread', ['set', '256×256', '4096×4096', 'ratio']);
  for (const set of sets) {
    const results = rounds(3, (round) => ({
      small: timeTileloom(set, { side: 256, runs: 100, round }) / 256 ** 2,
      large: timeTileloom(set, { side: 4096, runs: 1, round }) / 4096 ** 2,
    }));
    const small = median(results.map((result) => result.small));
    const large = median(results.map((result) => result.large));
    row([set.name, figure(small * 1e9), figure(large * 1e9), (large / small).toFixed(2)]);
  }
}

function threads() {
  startTable('Seconds for 2048×2048', ['set', 'one thread', 'two threads', 'speed-up']);
  for (const set of sets) {
    const results = rounds(7, (round) =>
      [1, 2].map((count) => timeTileloom(set, { side: 2048, runs: 1, round, threads: count })),
    );
    const [one, two] = [0, 1].map((column) => median(results.map((result) => result[column])));
    row([set.name, figure(one), figure(two), `${(one / two).toFixed(2)}×`]);
  }
}

function memory() {
  startTable('The whole process, 4096×4096 to CSV', ['set', 'peak MB', 'seconds']);
  for (const set of sets) {
    const { bytes, seconds } = measureProcess(set, 4096);
    row([set.name, figure(bytes / 1e6), figure(seconds)]);
  }
}

/** @type {Record<string, () => void | Promise<void>>} */
const sections = { peers, mix, scale, threads, memory, patterns, learning, recipes, growth, ldtk, noise, library, deflate, tiled, dressing, shim, whole };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
if (!chosen.every((name) => Object.hasOwn(sections, name))) {
  console.error(`choose from: ${Object.keys(sections).join(', ')}`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of chosen) await sections[name]();
