import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { DressRules, TileMap } from '../../bindings/js/dist/index.js';
import { fromRoot, sha256 } from './support.js';

const grotto = fromRoot('examples/grotto/world.ldtk');
const pictureOf = (map) => sha256(map.draw({ x: 0, y: 0, width: 16 * map.width, height: 16 * map.height }).data);

const rowMap = (layers) =>
  `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="tiles.png" width="192" height="176"/></tileset>
    ${Object.entries(layers).map(([name, gids]) => `<layer name="${name}" width="3" height="1"><data encoding="csv">${gids}</data></layer>`).join('')}
  </map>`;
const files = {
  'map.tmx': rowMap({ plan: [1, 2, 1] }),
  'swap.tmx': rowMap({ input_plan: [1, 0, 9], output_art: [5, 0, 9] }),
  'rules.txt': 'swap.tmx',
  'tiles.png': readFileSync(fromRoot('examples/grotto/tiles.png')),
};

test("a project's own rules draw what the editor saved, and follow a value that is set", async () => {
  const map = await TileMap.load(grotto);
  const saved = pictureOf(map);
  map.setCell('Walls values', 9, 9, 1);
  assert.notEqual(pictureOf(map), saved);
  assert.ok(map.explainCell(9, 9).some(({ name }) => name.includes('Edges')));
  assert.equal(map.tile('Walls values', 9, 9), 1);
  assert.ok(map.setCell('Walls values', 9, 9, 0).width < 12);
  assert.equal(pictureOf(map), saved);

  await map.dress({ rules: await DressRules.load(grotto), seed: 5 });
  assert.notEqual(pictureOf(map), saved);
  await assert.rejects(map.dress({ rules: grotto }), TypeError);
});

test("Tiled's rules are found beside the map, on the disk or among the files", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'tileloom-'));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);

  for (const [path, options] of [[join(folder, 'map.tmx'), {}], ['map.tmx', { files }]]) {
    const map = await TileMap.load(path, options);
    const { rules } = await map.dress(options);
    assert.deepEqual(rules.map(({ count }) => count), [2, 0]);
    map.setTile('plan', 1, 0, 9);
    assert.deepEqual([...map.readTiles('art')], [5, 9, 5]);
  }
  await assert.rejects((await TileMap.load('map.tmx', { files })).dress(), /no rules/);
});
