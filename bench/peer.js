// Times a JavaScript peer on wrapped maps, in a process of its own because BlazinWFC can hang.
// Usage: peer.js blazin|blazin-unsplit|npm SET SIDE RUNS
// Prints a line of JSON for each map that is finished.
import { readFileSync, writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import { sets } from './sets.js';

// Loaded by a computed name, because neither package has type declarations.
/** @param {string} name */
const loadPackage = async (name) => (await import(name)).default;
const { SimpleTiledModel } = await loadPackage('wavefunctioncollapse');
const Blazin = await loadPackage('blazinwfc');

/**
 * @typedef {import('./sets.js').RuleSet} RuleSet
 * @typedef {{ edges: string[], type: string, weight?: number, exceptions?: Record<string, string[]> }} Tile
 * @typedef {{ options: { baseWeight: number }, tiles: Tile[] }} Definition
 * @typedef {(side: number) => () => number[] | null} Peer
 *   Sets a map up, untimed, and returns the work to time; that gives null on a contradiction.
 */

/** @type {(set: RuleSet) => Promise<Definition>} */
const loadDefinition = async (set) => Object.values(await import(pathToFileURL(set.path).href))[0];

/** @type {(definition: Definition) => Definition} */
const withoutLayers = ({ options, tiles }) => ({ options: { baseWeight: options.baseWeight }, tiles });

/** @type {(definition: Definition) => Peer} */
const blazinPeer = (definition) => (side) => {
  // A new one each time, since a second layered map from one object is corrupt.
  const solver = new Blazin(definition);
  return () => solver.collapse(side);
};

/** @param {RuleSet} set */
function readTileSet(set) {
  const xml = readFileSync(set.path, 'utf8');
  /** @type {(text: string, tag: string) => Record<string, string>[]} */
  const elements = (text, tag) =>
    [...text.matchAll(new RegExp(`<${tag} ([^>]*)>`, 'g'))].map(([, attributes]) =>
      Object.fromEntries([...attributes.matchAll(/(\w+)="([^"]*)"/g)].map((match) => match.slice(1))),
    );
  const subset = xml.split(`<subset name="${set.subset}">`)[1]?.split('</subset>')[0];
  return {
    tilesize: 1,
    tiles: elements(xml.split('</tiles>')[0], 'tile').map((tile) => ({
      ...tile,
      weight: Number(tile.weight ?? 1),
      bitmap: [0, 0, 0, 0],
    })),
    neighbors: elements(xml, 'neighbor'),
    subsets: subset ? { chosen: elements(subset, 'tile').map((tile) => tile.name) } : {},
  };
}

/** The peer's own tables: for left, down, right and up, the tiles that fit each tile. */
function adjacencyOf(/** @type {Definition} */ { tiles }) {
  const names = ['up', 'right', 'down', 'left'];
  /** @type {(tile: Tile, side: number, other: Tile) => boolean} */
  const accepts = (tile, side, other) =>
    tile.edges[side] === [...other.edges[(side + 2) % 4]].reverse().join('') &&
    !tile.exceptions?.[names[side]]?.includes(other.type);
  return [3, 2, 1, 0].map((side) =>
    tiles.map((tile) =>
      [...tiles.keys()].filter((i) => accepts(tile, side, tiles[i]) && accepts(tiles[i], (side + 2) % 4, tile)),
    ),
  );
}

/** @type {(set: RuleSet) => Promise<Peer>} */
async function npmPeer(set) {
  const definition = set.format === 'blazin' ? await loadDefinition(set) : null;
  const tiles = definition?.tiles.map((tile, index) => ({
    name: String(index),
    weight: tile.weight ?? definition.options.baseWeight,
    bitmap: [0, 0, 0, 0],
  }));
  const data = tiles ? { tilesize: 1, tiles, neighbors: [] } : readTileSet(set);
  return (side) => {
    const model = new SimpleTiledModel(data, 'chosen', side, side, true);
    if (definition) model.propagator = adjacencyOf(definition);
    return () => (model.generate() ? model.observed : null);
  };
}

const [kind, setName, side, runs] = process.argv.slice(2);
const set = sets.find(({ name }) => name === setName);
if (!set) throw new Error(`there is no set ${setName}`);

const definition = kind === 'npm' ? null : await loadDefinition(set);
const plain = definition ? blazinPeer(withoutLayers(definition)) : await npmPeer(set);
const measured = definition && kind === 'blazin' ? blazinPeer(definition) : plain;

for (let warmUp = 0; warmUp < 5; warmUp++) plain(30)();
for (let run = 0; run < Number(runs); run++) {
  const work = measured(Number(side));
  const start = performance.now();
  const tiles = work();
  const seconds = (performance.now() - start) / 1000;
  if (tiles) writeSync(1, `${JSON.stringify({ seconds, tiles: tiles.flat(2) })}\n`);
}
