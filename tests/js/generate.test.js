import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { about, generate, GeneratorWorker, Rules, TileloomError, TileMap } from '../../bindings/js/dist/index.js';
import { cave, dungeon, fromRoot } from './support.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const files = { 'cave.yaml': cave };

test('a level holds what its plain grid does, as typed arrays', async () => {
  const level = await generate(dungeon, { seed: 7, size: [40, 30], parameters: { locks: 2 }, outputs: ['grid.json'] });
  const grid = JSON.parse(new TextDecoder().decode(level.files['grid.json']));
  assert.deepEqual([level.width, level.height, level.seed], [40, 30, 7n]);
  assert.deepEqual(level.tiles, grid.tiles);
  assert.deepEqual(level.layers, grid.layers.map(({ name, rows }) => ({ name, cells: Int32Array.from(rows.flat()) })));
  assert.deepEqual(level.walkable, Uint8Array.from(grid.walkable.flat()));
  assert.deepEqual(level.entities, grid.entities);
  assert.equal(level.entities.filter((entity) => entity.class === 'key').length, 3);
});

test('a random seed makes its map again', async () => {
  const level = await generate('cave.yaml', { files });
  assert.deepEqual(await generate('cave.yaml', { files, seed: level.seed }), level);
  assert.notDeepEqual((await generate('cave.yaml', { files, seed: level.seed + 1n })).layers, level.layers);
});

test('faults are Errors that name the place', async () => {
  const broken = { 'cave.yaml': cave.replace('where: walkable}', 'where: walkabel}') };
  await assert.rejects(generate('cave.yaml', { files: broken }), (error) => {
    assert.ok(error instanceof Error && error instanceof TileloomError);
    assert.equal(error.code, 'invalid-input');
    assert.match(error.message, /^cave\.yaml:6:26: error: .*walkabel/);
    assert.deepEqual([error.findings[0].line, error.findings[0].column], [6, 26]);
    return true;
  });
  await assert.rejects(generate('nowhere.yaml'), { code: 'io', message: /nowhere\.yaml/ });
  const hopeless = JSON.stringify({ tiles: [{ type: 'a', edges: ['A', 'B', 'C', 'D'] }] });
  await assert.rejects(generate('a.json', { files: { 'a.json': hopeless } }), { code: 'unsatisfiable' });
  await assert.rejects(generate(dungeon, { seed: -1 }), RangeError);
  await assert.rejects(generate(dungeon, { size: 2.5 }), RangeError);
  await assert.rejects(generate(dungeon, 7), /\{ seed: 7 \}/);
  await assert.rejects(generate(dungeon, { seed: '7' }), /not the text "7"/);
  await assert.rejects(generate(dungeon, { size: '64x48' }), /\[width, height\]/);
  await assert.rejects(generate(cave), /files:/);
  await assert.rejects(generate(dungeon, { outputs: 'a.jpg' }), /a\.jpg.*\.png/s);
  await assert.rejects(generate(dungeon, { sead: 1 }), /sead/);
  await assert.rejects(generate(dungeon, { size: 100_000 }), { code: 'invalid-input' });
});

test('the module goes on after it has run out of memory', async () => {
  await assert.rejects(generate(fromRoot('examples/island/recipe.yaml'), { size: 16384 }), { code: /out-of-memory|invalid-input/ });
  assert.equal((await generate('cave.yaml', { files })).width, 12);
});

test('text that is nested deeply is refused, and does not overflow the stack', async () => {
  for (const [name, text] of Object.entries({
    'a.yaml': `tileloom: 1\nsteps: ${'['.repeat(100_000)}`,
    'b.yaml': cave.replace('border > 0', '('.repeat(100_000)),
    'c.js': `export default ${'{a:'.repeat(100_000)}`,
    'd.xml': '<set>'.repeat(100_000),
  })) await assert.rejects(generate(name, { files: { [name]: text } }), { code: 'invalid-input' }, name);
});

test('10,000 maps leave no memory behind', async () => {
  const rules = await Rules.load('cave.yaml', { files });
  const crypt = await Rules.load(fromRoot('examples/crypt/rules.js'), { size: 8 });
  const round = async (seed) => {
    (seed % 2 ? rules : crypt).generate({ seed, outputs: seed % 100 < 2 ? ['a.tmj', 'a.png'] : [] });
    if (seed % 50) return;
    const { files: saved } = await generate('cave.yaml', { files, seed, outputs: ['a.tmx'] });
    const map = await TileMap.load('a.tmx', { files: saved });
    map.collision();
    map.objects();
    map.dispose();
    await assert.rejects(generate('a.yaml', { files: { 'a.yaml': 'tileloom: 1\nsteps: [7]' } }));
  };
  for (let seed = 0; seed < 200; seed++) await round(seed);
  const before = (await about()).bytesInUse;
  for (let seed = 0; seed < 10_000; seed++) await round(seed);
  // Less than a byte a map, which no leak can be.
  assert.ok((await about()).bytesInUse - before < 2000, `${(await about()).bytesInUse - before} more bytes`);

  const kept = rules.generateMap();
  assert.ok((await about()).bytesInUse - before > 2000, 'a map that is kept must show');
  kept.dispose();
});

test('a worker gives the same levels and errors, and can be stopped', async () => {
  const worker = new GeneratorWorker();
  const options = { seed: 3, outputs: ['a.png'] };
  assert.deepEqual(await worker.generate(dungeon, options), await generate(dungeon, options));
  await assert.rejects(worker.generate('a.yaml', { files: { 'a.yaml': 'tileloom: 9' } }), TileloomError);

  const slow = worker.generate(fromRoot('examples/island/recipe.yaml'), { size: 3000, signal: AbortSignal.timeout(200) });
  const next = worker.generate('cave.yaml', { files });
  await setImmediate();
  collectGarbage();
  await assert.rejects(slow, { name: 'TimeoutError' });
  assert.equal((await next).width, 12);
  worker.dispose();
});

test('the package and the library have one version', async () => {
  assert.equal((await about()).version, JSON.parse(readFileSync(fromRoot('bindings/js/package.json'))).version);
});
