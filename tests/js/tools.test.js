import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { generate, GeneratorWorker, importSheet, learn, merge, Project, Rules, TileMap } from '../../bindings/js/dist/index.js';
import { dungeon, fromRoot, sha256 } from './support.js';

const art = Object.fromEntries(['cave.tmx', 'cave.tsx', 'tiles.png'].map((name) => [name, readFileSync(fromRoot(`examples/dig/${name}`))]));
const textOf = (bytes) => new TextDecoder().decode(bytes);
const released = (path) => fromRoot(`tests/released/1.0/files/${path}`);

/** The hash of what the program writes there. */
const pinned = (name) => new RegExp(`(\\w+)  out/${name}`).exec(readFileSync(fromRoot('tests/released/1.0/commands.txt'), 'utf8'))[1];

test('collision, filling, merging and converting give the bytes that the program does', async () => {
  const map = await TileMap.load(released('dig/cave.tmx'));
  assert.equal(sha256(map.saveCollision('a.json', { outlines: true })['a.json']), pinned('collision.json'));

  const reroll = { x: 4, y: 4, width: 20, height: 10 };
  assert.deepEqual(await map.fill(released('stored/pairs.yaml'), { reroll, seed: 7 }), { cells: 200, seed: 7n });
  assert.equal(sha256(map.save('a.json')['a.json']), pinned('filled.json'));

  const { files, area } = await merge([released('stored/west.json'), released('stored/east.json')], 'a.json');
  assert.equal(sha256(files['a.json']), pinned('grids.json'));
  assert.equal(area.width, JSON.parse(textOf(files['a.json'])).width);
  assert.equal(sha256((await Project.load(released('stored/dungeon.ldtk'))).save('a.json')['a.json']), pinned('ldtk.json'));
  const world = await Project.load('stored/world.db', { files: { 'stored/world.db': readFileSync(released('stored/world.db')) } });
  assert.equal(sha256(world.save('out/a.json')['out/a.json']), pinned('world.json'));
});

test('shards are baked into a world file, which keeps what it had', async () => {
  const coast = Object.fromEntries(['rules.js', 'tiles.png'].map((name) => [name, readFileSync(fromRoot(`examples/coast/${name}`))]));
  const rules = await Rules.load('rules.js', { files: coast, endless: true });
  const files = { ...coast };
  for (const x of [-8, 0]) {
    Object.assign(files, rules.generate({ seed: 7, region: { x, y: 0, width: 8, height: 8 }, outputs: ['part.tmj'] }).files);
    Object.assign(files, (await merge(['part.tmj'], 'saves/a.db', { files })).files);
  }
  const region = { x: -8, y: 0, width: 16, height: 8 };
  const world = await Project.load('saves/a.db', { files });
  assert.deepEqual(world.maps[0].readTiles(0, region), rules.generateMap({ seed: 7, region }).readTiles(0));
  assert.ok(world.maps[0].sheet(0));
});

test('a rule file fills the empty cells, and no others', async () => {
  const path = fromRoot('examples/coast/rules.js');
  const map = (await Rules.load(path, { size: 12, wrap: false })).generateMap({ seed: 1 });
  const top = map.readTiles(0, { x: 0, y: 0, width: 12, height: 4 });
  for (const layer of map.layers) map.writeTiles(layer.name, { x: 2, y: 4, width: 5, height: 3 }, Array(15).fill(0));
  assert.equal((await map.fill(path)).cells, 15);
  assert.ok(map.readTiles(0).every(Boolean));
  assert.deepEqual(map.readTiles(0, { x: 0, y: 0, width: 12, height: 4 }), top);
  await assert.rejects(map.fill(path, { locks: ['nothing'] }), /no layer "nothing"/);
});

test('what is learned from each kind of source makes maps', async () => {
  for (const [source, options] of [
    ['cave.tmx', { layers: ['rock'], patterns: 2, symmetry: 'mirror' }],
    ['cave.tsx', {}],
    ['tiles.png', { tileSize: 16, tolerance: 40 }],
  ]) {
    const learned = await learn(source, 'rules/a.yaml', { files: art, size: 9, ...options });
    assert.match(learned.summary, /tile/);
    assert.equal((await generate('rules/a.yaml', { files: { ...art, ...learned.files }, seed: 1 })).width, 9);
  }
  await assert.rejects(learn('cave.tmx', 'a.yaml', { files: art, tolerance: 4 }), /only for a sheet/);
  await assert.rejects(learn('cave.tmx', 'a.yaml', { files: art, extrude: 1 }), /no option "extrude"/);
});

test('files on the disk are learned as they are from memory, in a worker too', async () => {
  const worker = new GeneratorWorker();
  const recipe = fromRoot('examples/dig/a.yaml');
  const fromDisk = await worker.learn(fromRoot('examples/dig/cave.tsx'), recipe);
  const fromMemory = await learn('cave.tsx', 'a.yaml', { files: art });
  const withoutComments = (bytes) => textOf(bytes).replace(/^#.*\n/gm, '');
  assert.equal(withoutComments(fromDisk.files[recipe]), withoutComments(fromMemory.files['a.yaml']));
  const options = { files: art, tileSize: 16, layout: 'plain' };
  assert.deepEqual(await worker.importSheet('tiles.png', 'a.tsx', options), await importSheet('tiles.png', 'a.tsx', options));
  worker.dispose();
});

test('an imported sheet is a tileset, and has a preview', async () => {
  const { files, summary } = await importSheet('tiles.png', 'sets/a.tsx', { files: art, tileSize: 16, layout: 'plain' });
  assert.deepEqual(Object.keys(files).sort(), ['sets/a.preview.png', 'sets/a.tsx']);
  assert.match(summary, /56 tiles/);
  const [tileset] = (await TileMap.load('sets/a.tsx', { files: { ...art, ...files } })).summary().tilesets;
  assert.deepEqual([tileset.count, tileset.image], [56, 'tiles.png']);
});

test('a project keeps all its levels, and the edits to them', async () => {
  const maps = [0, 2000].map((x, index) => ({ fileName: `${index}.tmx`, x, y: 0 }));
  const given = { ...art, '0.tmx': art['cave.tmx'], '1.tmx': art['cave.tmx'], 'a.world': JSON.stringify({ type: 'world', maps }) };
  const project = await Project.load('a.world', { files: given });
  const { tiles } = project.summary();
  project.maps[1].setTile('rock', 0, 0, 0);
  const files = { ...art, ...project.save('a.ldtk') };
  const saved = await Project.load('a.ldtk', { files });
  assert.deepEqual(saved.maps.map((map) => map.tile('rock', 0, 0) !== 0), [true, false]);
  assert.equal(project.summary().tiles, tiles - 1);
  assert.ok(JSON.parse(textOf(project.saveCollision('a.json')['a.json'])).rects.some(({ x }) => x >= 2000));
  const png = project.save('a.png', { pixels: { x: 1990, y: 0, width: 90, height: 60 } })['a.png'];
  assert.equal(Buffer.from(png).readUInt32BE(16), 90);

  assert.throws(() => project.save('a.tmx', { hiddenLayers: ['rock'] }), /only for a picture/);
  const first = await TileMap.load('a.ldtk', { files });
  assert.throws(() => first.save('a.ldtk'), /one level would replace them all/);
  project.dispose();
  assert.throws(() => project.maps[0].tile('rock', 0, 0), /disposed/);
});

test('a generated map becomes a level of an LDtk project', async () => {
  const cave = await TileMap.load('cave.tmx', { files: art });
  const files = { ...art, ...cave.save('world.ldtk') };
  const namesIn = (bytes) => JSON.parse(textOf(bytes)).levels.map(({ identifier }) => identifier);
  const before = namesIn(files['world.ldtk']);

  const map = (await Rules.load(fromRoot('examples/caves/recipe.yaml'))).generateMap({ seed: 1 });
  const once = await map.saveInto('world.ldtk', { files, level: 'Deep' });
  assert.deepEqual(namesIn(once['world.ldtk']), [...before, 'Deep']);
  const twice = await map.saveInto('world.ldtk', { files: { ...files, ...once }, level: 'Deep' });
  assert.equal(textOf(twice['world.ldtk']), textOf(once['world.ldtk']));

  const copy = await map.saveInto('world.ldtk', { files, output: 'copy.ldtk' });
  assert.deepEqual(namesIn(copy['copy.ldtk']), [...before, 'Seed_1']);
  await assert.rejects(map.saveInto('none.ldtk', { files }), /none\.ldtk/);
});

test('the collision of a generated map follows painting', async () => {
  const rules = await Rules.load(fromRoot('examples/caves/recipe.yaml'));
  const map = rules.generateMap({ seed: 1 });
  const solid = () => map.collision({ layer: 'blocked' }).reduce((sum, { width, height }) => sum + width * height, 0);
  const [before, objects] = [solid(), map.objects('collision')];
  map.paintTile('strata', 1, 1, 0);
  map.dig('rock', 1, 1, 'rock');
  assert.equal(before - solid(), map.cellWidth * map.cellHeight);
  assert.notDeepEqual(map.objects('collision'), objects);
});

test("an encoding is for Tiled's maps", async () => {
  const { files } = await generate(dungeon, { seed: 1, outputs: ['a.tmx', 'a.json'], encoding: 'zlib' });
  assert.match(textOf(files['a.tmx']), /compression="zlib"/);
  await assert.rejects(generate(dungeon, { outputs: ['a.json'], encoding: 'zlib' }), /only for/);
});
