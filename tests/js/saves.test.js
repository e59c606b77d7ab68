import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { packTile, Rules } from '../../bindings/js/dist/index.js';
import { fromRoot } from './support.js';

const rulesOf = (colors) =>
  Rules.load('recipe.yaml', {
    files: { 'recipe.yaml': `{tileloom: 1, endless: true, tilesets: {colors: {${colors}}}, steps: [{paint: ground, tile: grass}]}` },
  });

function lookAt(world, x) {
  while (world.update({ x, y: 0, width: 1, height: 1 }).missing > 0);
}

test('a world comes back from its bytes, with its seed and its edits, after the recipe changes', async () => {
  const first = (await rulesOf('grass: green, wall: gray, gold: yellow')).openWorld();
  first.map.writeTiles('ground', { x: 1000, y: 0, width: 3, height: 1 }, [packTile({ id: 1 }), packTile({ id: 2 }), 0]);
  const saved = first.save();
  assert.equal(new TextDecoder().decode(saved.subarray(0, 15)), 'SQLite format 3');

  const second = (await rulesOf('sand: orange, grass: green, wall: gray')).openWorld({ saved });
  assert.equal(second.seed, first.seed);
  assert.equal(second.warnings.at(-1).message, 'the tile "gold" is gone');
  const [grass, wall] = [packTile({ id: 1 }), packTile({ id: 2 })];
  second.map.fetchTiles('ground', { x: 1000, y: 0, width: 1, height: 1 });
  assert.equal(second.map.tile('ground', 1000, 0), wall);
  lookAt(second, 1000 * second.map.cellWidth);
  assert.deepEqual([...second.map.readTiles('ground', { x: 1000, y: 0, width: 4, height: 1 })], [wall, grass, 0, grass]);
});

test('entities that are added, moved and changed are saved', async () => {
  const rules = await rulesOf('grass: green');
  const first = rules.openWorld({ seed: 2n ** 63n });
  lookAt(first, 0);
  const properties = { lives: 9, weight: 3.5, tame: false, owner: null };
  const id = first.putEntity({ class: 'cat', x: 4, y: 4, properties });
  first.setEntityProperty(id, 'name', 'Zoë');
  first.moveEntity(id, 50_000, 8);
  first.putEntity({ id: 'fence', shape: 'polyline', x: 1, y: 2, points: [0, 0, 8, 0] });
  assert.throws(() => first.putEntity({ x: 0, y: 0, properties: { bag: [] } }), TypeError);
  assert.throws(() => first.moveEntity('dog', 0, 0), /no loaded entity/);

  const second = rules.openWorld({ saved: first.save().buffer });
  assert.equal(second.seed, 2n ** 63n);
  lookAt(second, 0);
  const [fence, ...others] = second.map.objects('entities');
  assert.deepEqual([fence.id, [...fence.points], others], ['fence', [0, 0, 8, 0], []]);
  second.putEntity({ ...fence, x: 3 });
  assert.deepEqual(second.map.objects('entities'), [{ ...fence, x: 3 }]);
  lookAt(second, 50_000);
  const [cat] = second.map.objects('entities');
  assert.deepEqual([cat.id, cat.class, cat.x, cat.properties], [id, 'cat', 50_000, { ...properties, name: 'Zoë' }]);
});

test('a native world file opens, and other bytes do not', async () => {
  const rules = await Rules.load(fromRoot('tests/released/1.0/files/endless/recipe.yaml'));
  const world = rules.openWorld({ saved: readFileSync(fromRoot('tests/released/1.0/files/stored/world.db')) });
  assert.deepEqual([world.seed, world.warnings], [7n, []]);
  lookAt(world, 0);
  assert.equal(world.map.tile('things', -3, 2), packTile({ id: 9, flipX: true }));
  assert.throws(() => rules.openWorld({ saved: new Uint8Array(500).fill(1) }), /not a world file/);
});
