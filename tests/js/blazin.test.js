import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import Blazin from 'blazinwfc';

import WFC from '../../bindings/js/dist/blazin.js';
import { generate } from '../../bindings/js/dist/index.js';
import { fromRoot } from './support.js';

const pathOf = (name) => fromRoot(`node_modules/blazinwfc/examples/${name}Definition.js`);
const load = async (name) => structuredClone(Object.values(await import(pathOf(name)))[0]);
const [simple, angled] = [await load('simple'), await load('angled')];

const shapeOf = (value) => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : []);

for (const [name, definition] of Object.entries({ simple, angled })) {
  test(`the ${name} set gives arrays shaped like BlazinWFC's`, () => {
    const before = structuredClone(definition);
    const [ours, theirs] = [new WFC(definition, 1).collapse(9), new Blazin(structuredClone(definition)).collapse(9)];
    assert.deepEqual(shapeOf(ours), shapeOf(theirs));
    assert.deepEqual(definition, before);
  });

  test(`the ${name} set gives the map that the whole library does`, async () => {
    for (const size of [20, 300]) {
      const level = await generate(pathOf(name), { seed: 5, size });
      const cells = new WFC(definition).collapse(size, 5).flat(2).map((tile) => tile ?? -1);
      assert.deepEqual(cells, level.layers.flatMap((layer) => [...layer.cells]));
    }
  });
}

test('all neighbours fit, across the wrap too', () => {
  const { tiles } = simple;
  const map = new WFC({ tiles }, 1).collapse(30);
  const reversed = (edge) => [...edge].reverse().join('');
  assert.ok(new Set(map.flat()).size > 5);
  for (const [y, row] of map.entries()) {
    for (const [x, tile] of row.entries()) {
      assert.equal(tiles[tile].edges[1], reversed(tiles[row[(x + 1) % 30]].edges[3]));
      assert.equal(tiles[tile].edges[2], reversed(tiles[map[(y + 1) % 30][x]].edges[0]));
    }
  }
});

test('a seed gives a series of maps, whatever other solvers do between', () => {
  const [one, other] = [new WFC(simple, 7), new WFC(angled)];
  const first = one.collapse(12);
  other.collapse(12);
  assert.deepEqual([first, one.collapse(12)], [7, 8].map((seed) => new WFC(simple).collapse(12, { seed })));
  assert.notDeepEqual(other.collapse(12), other.collapse(12));
});

test('a second layered map is whole, and leaves the first alone', () => {
  const solver = new WFC(angled, 1);
  const first = solver.collapse(8);
  const copy = structuredClone(first);
  assert.deepEqual(shapeOf(solver.collapse(8)), shapeOf(first));
  assert.deepEqual(first, copy);
});

test('a layer with no fillTile has null where it is empty', () => {
  const tiles = [{ type: 'a', edges: ['A', 'A', 'A', 'A'], layer: 1 }];
  assert.deepEqual(new WFC({ options: { collapseType: 'layers', numLayers: 2 }, tiles }).collapse(1), [[[null]], [[0]]]);
});

test('a size is a whole number, and may be 0', () => {
  assert.deepEqual(new WFC(simple).collapse(0), []);
  for (const size of [-1, 2.5, '3']) assert.throws(() => new WFC(simple).collapse(size), RangeError);
});

test('test prints the mean seconds', (t) => {
  const log = t.mock.method(console, 'log', () => {});
  const seconds = new WFC(simple).test(10, 3);
  assert.ok(seconds > 0);
  assert.deepEqual(log.mock.calls.map((call) => call.arguments), [[seconds]]);
});

test('bad definitions throw, and the next one works', () => {
  assert.throws(() => new WFC({ tiles: [{ type: 'a', edges: ['A'] }] }), /edges/);
  assert.throws(() => new WFC({ tiles: [{ type: 'a', edges: ['A', 'B', 'C', 'D'] }] }).collapse(4), { code: 'unsatisfiable' });
  assert.throws(() => new WFC(simple).collapse(1e6), Error);
  assert.throws(() => new WFC(), TypeError);
  assert.equal(new WFC(simple).collapse(3).length, 3);
});

// Each takes a definition, and gives one that means the same to BlazinWFC.
const withTiles = (change) => (definition) => ({ ...definition, tiles: definition.tiles.map(change) });
const sameMeaning = {
  'tiles with getters': withTiles((tile) => Object.create(Object.defineProperties({}, Object.fromEntries(Object.entries(tile).map(([key, value]) => [key, { get: () => value }]))))),
  'circular members': (definition) => withTiles((tile) => ({ ...tile, owner: definition }))(Object.assign(definition, { self: definition })),
  "a game's own data": (definition) => ({ ...withTiles((tile) => ({ ...tile, id: 1n, name: { en: 'Wall' }, toJSON: () => 0 }))(definition), tileset: 'dungeon' }),
  'a getter that must not be read': withTiles((tile) => Object.defineProperty({ ...tile }, 'sprite', { enumerable: true, get: () => assert.fail('it was read') })),
  'weights as text': withTiles((tile) => ({ ...tile, weight: tile.weight && String(tile.weight) })),
  'weights and layers that are false': withTiles((tile) => ({ ...tile, weight: tile.weight ?? false, layer: tile.layer || '' })),
  'a fifth edge': withTiles((tile) => ({ ...tile, edges: [...tile.edges, 'top'] })),
  'types that are symbols': withTiles(({ type, exceptions = {}, ...tile }) => ({
    ...tile,
    type: Symbol.for(type),
    exceptions: Object.fromEntries(Object.entries(exceptions).map(([side, types]) => [side, types.map((each) => Symbol.for(each))])),
  })),
};
for (const [what, change] of Object.entries(sameMeaning)) {
  test(`it takes ${what}, as BlazinWFC does`, () => {
    for (const definition of [simple, angled]) {
      const changed = change(structuredClone(definition));
      assert.ok(new Blazin(changed).collapse);
      assert.deepEqual(new WFC(changed).collapse(16, 3), new WFC(definition).collapse(16, 3));
    }
  });
}

test('smallRooms is off where BlazinWFC would fill nothing', (t) => {
  t.mock.method(console, 'warn', () => {});
  const unfilled = new WFC({ ...angled, post: undefined }).collapse(40, 3);
  assert.notDeepEqual(new WFC(angled).collapse(40, 3), unfilled);
  for (const post of [false, {}, ...[false, null, 0, true, {}, { floorIndex: 999 }].map((smallRooms) => ({ smallRooms }))])
    assert.deepEqual(new WFC({ ...angled, post }).collapse(40, 3), unfilled, JSON.stringify(post));
});

test('a fault in a setting that BlazinWFC never reads is a warning', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const tiles = simple.tiles.map((tile) => ({ ...tile, symmetry: 'vertical' }));
  const options = { wrap: 'yes', startCell: { cell: 'centre' } };
  assert.deepEqual(new WFC({ options, tiles }).collapse(8, 1), new WFC({ tiles: simple.tiles }).collapse(8, 1));
  assert.equal(warn.mock.callCount(), 1);
  for (const key of [/symmetry/, /wrap/, /centre/]) assert.match(warn.mock.calls[0].arguments[0], key);
});

test('a start cell holds wherever the map has that cell', () => {
  const solver = new WFC({ tiles: simple.tiles, options: { startCell: { cell: 'defined', cellCoords: { x: 9, y: 7 }, index: 3 } } });
  assert.equal(solver.collapse(5).length, 5);
  for (let seed = 0; seed < 5; seed++) assert.equal(solver.collapse(12, seed)[7][9], 3);
});

test('edges and exceptions may be single texts', () => {
  const tiles = [{ type: 'wall', edges: 'AAAA', exceptions: { right: 'lava, pit' } }, { type: 'lava', edges: 'AAAA' }, { type: 'pit', edges: 'AAAA' }, { edges: 'AAAA' }];
  const rightOfWalls = new WFC({ tiles }).collapse(20, 1).flatMap((row) => row.filter((_, x) => row[x - 1] === 0));
  assert.deepEqual([...new Set(rightOfWalls)].sort(), [0, 3]);
});

test('it needs no new, and its functions need no object', (t) => {
  const { collapse, test: time } = WFC(simple, 7);
  assert.deepEqual([9, 9].map(collapse), [7, 8].map((seed) => new WFC(simple).collapse(9, seed)));
  t.mock.method(console, 'log', () => {});
  assert.ok(time(5, 1) > 0);
  assert.ok(WFC(simple) instanceof WFC);
});

test('a class may extend it', () => {
  class Flat extends WFC {
    collapse(size) {
      return super.collapse(size, 1).flat();
    }
  }
  assert.deepEqual(new Flat(simple).collapse(4), new WFC(simple).collapse(4, 1).flat());
});

test('all that the entry imports is under 150 KB gzipped', () => {
  const sizeOf = (name) => {
    const text = readFileSync(fromRoot(`bindings/js/dist/${name}`), 'utf8');
    const imports = [...text.matchAll(/^import .*'\.\/(.*)';$/gm)].map((match) => match[1]);
    return imports.reduce((sum, imported) => sum + sizeOf(imported), gzipSync(text).length);
  };
  const size = sizeOf('blazin.js');
  assert.ok(size > 50_000 && size < 150_000, `${size} bytes`);
});
