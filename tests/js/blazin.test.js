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

test('all that the entry imports is under 150 KB gzipped', () => {
  const sizeOf = (name) => {
    const text = readFileSync(fromRoot(`bindings/js/dist/${name}`), 'utf8');
    const imports = [...text.matchAll(/^import .*'\.\/(.*)';$/gm)].map((match) => match[1]);
    return imports.reduce((sum, imported) => sum + sizeOf(imported), gzipSync(text).length);
  };
  const size = sizeOf('blazin.js');
  assert.ok(size > 50_000 && size < 150_000, `${size} bytes`);
});
