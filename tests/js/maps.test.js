import assert from 'node:assert/strict';
import { test } from 'node:test';

import { packTile, Rules, TileMap, unpackTile } from '../../bindings/js/dist/index.js';
import { dungeon, fromRoot } from './support.js';

const area = (shapes) => shapes.reduce((sum, { width, height }) => sum + width * height, 0);

test('collision covers the cells that cannot be walked on', async () => {
  const rules = await Rules.load(dungeon);
  const blocked = rules.generate({ seed: 2 }).walkable.filter((cell) => cell === 0).length;
  assert.equal(area(rules.generateMap({ seed: 2 }).collision({ layer: 'blocked' })), blocked * 16 * 16);
  assert.equal(area(rules.generateMap({ seed: 2 }).collision({ layer: 'collision' })), blocked * 16 * 16);
});

test('the given files are searched for a project, and in other letter case', async () => {
  const members = [{ name: 'gold', type: 'int', value: 5 }];
  const map = await TileMap.load('maps/a.tmx', {
    files: {
      'game.tiled-project': JSON.stringify({ propertyTypes: [{ name: 'Loot', type: 'class', useAs: ['object'], members }] }),
      'Parts/Loot.tx': '<template><object type="Loot"/></template>',
      'maps/a.tmx':
        '<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object template="../parts/loot.tx"/></objectgroup></map>',
    },
  });
  assert.match(map.warnings[0].message, /other letter case/);
  assert.match(new TextDecoder().decode(map.save('b.tmx', { embed: true })['b.tmx']), /name="gold" type="int" value="5"/);
});

test('edits are saved, and load again', async () => {
  const map = await TileMap.load(fromRoot('examples/dig/cave.tmx'));
  const tile = packTile({ id: 5, flipX: true, transpose: true });
  map.setTile('rock', 3, 2, tile);
  for (const name of ['a.tmx', 'a.tmj']) {
    const again = await TileMap.load(name, { files: map.save(name, { embed: true }) });
    assert.deepEqual(again.readTiles('rock'), map.readTiles('rock'));
    assert.deepEqual(unpackTile(again.tile('rock', 3, 2)), { id: 5, tileset: 0, flipX: true, flipY: false, transpose: true, hexTurn: false });
  }
  assert.deepEqual(map.warnings, []);
  map.save('a.ldtk');
  assert.ok(map.warnings.some(({ message }) => message.includes('no collision shapes')));
  assert.throws(() => map.save('a.tmx', { embeb: true }), /embeb/);
  assert.throws(() => map.tile('roc', 0, 0), /no layer "roc".*"rock"/);
  map.dispose();
  assert.throws(() => map.tile('rock', 0, 0), /disposed/);
});

test('digging mends the tiles around the hole', async () => {
  const map = await TileMap.load(fromRoot('examples/dig/cave.tmx'));
  const square = { x: 1, y: 1, width: 5, height: 5 };
  map.writeTiles('rock', square, Array(25).fill(packTile({ id: 0 })));
  map.autotile('rock', 'cave');
  const beside = map.tile('rock', 2, 3);
  map.dig('rock', 3, 3, 'cave');
  assert.equal(map.tile('rock', 3, 3), 0);
  assert.notEqual(map.tile('rock', 2, 3), beside);
  map.paint('rock', 3, 3, 'cave');
  assert.equal(map.tile('rock', 2, 3), beside);
});

test('the dual grid is drawn in a layer of its own', async () => {
  const map = await TileMap.load(fromRoot('tests/fixtures/cases/wang-legacy-ids.tmx'));
  map.writeTiles('ground', { x: 0, y: 0, width: 5, height: 4 }, Array(20).fill(0));
  map.setTile('ground', 1, 1, packTile({ id: 15 }));
  map.autotile('ground', 'shore', { color: 'water', dual: true });
  assert.deepEqual(
    map.layers.map(({ name, visible, offsetX }) => [name, visible, offsetX]),
    [['ground', false, 0], ['ground dual', true, -8]],
  );
  const around = map.readTiles('ground dual', { x: 1, y: 1, width: 2, height: 2 });
  assert.deepEqual(Array.from(around, (tile) => unpackTile(tile).id), [2, 4, 1, 8]);
});

test('a world holds what a window on it does, and keeps edits', async () => {
  const rules = await Rules.load(fromRoot('examples/endless/recipe.yaml'));
  const world = rules.openWorld({ seed: 4, chunkBudget: 100 });
  const home = { x: -100, y: -100, width: 200, height: 200 };
  assert.ok(world.update(home).loaded.length >= 4);
  const region = { x: -6, y: -6, width: 12, height: 12 };
  const roads = world.map.readTiles('roads', region);
  assert.ok(roads.some(Boolean));
  assert.deepEqual(roads, rules.generateMap({ seed: 4, region }).readTiles('roads'));

  const [{ id }] = world.map.objects('entities');
  world.removeEntity(id);
  world.map.setTile('things', 1, 1, packTile({ id: 9 }));
  assert.ok(world.update({ ...home, x: 1e6 }).unloaded.length >= 4);
  world.update(home);
  assert.equal(world.map.tile('things', 1, 1), packTile({ id: 9 }));
  assert.ok(world.map.objects('entities').every((entity) => entity.id !== id));
  assert.throws(() => world.map.readTiles(0), /needs an area/);
  world.map.dispose();
  assert.equal(world.update(home).missing, 0, 'only the world ends the world');
  world.dispose();
});
