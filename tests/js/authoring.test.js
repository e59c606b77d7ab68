import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { about, check, generate, GeneratorWorker, recipeReference, recipeSchema, Rules, sweep, TileMap } from '../../bindings/js/dist/index.js';
import { cave, dungeon, fromRoot } from './support.js';

const crypt = fromRoot('examples/crypt/rules.js');
const sizeOf = (png) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at));
const files = {
  'misspelt.yaml': cave.replace('where: walkable}', 'where: walkabel}'),
  'reversed.json': '{"tiles": [{"edges": ["A", "A", "A", "A"]},\n{"edges": ["A", "ABC", "A", "ABC"]}]}',
  'chancy.yaml': `tileloom: 1
size: 1
retries: 0
tilesets: {colors: {rock: "#303040"}}
steps: [{set: rock, where: chance(0.5)}, {paint: ground, tile: rock}]
require: ["count(rock) > 0"]
`,
};

test('check gives place, cause and remedy, for both kinds of rules', async () => {
  assert.deepEqual(await check(dungeon), []);
  const [{ message, hint, ...rest }] = await check('misspelt.yaml', { files });
  assert.deepEqual(rest, { file: 'misspelt.yaml', line: 6, column: 26, details: [], severity: 'error' });
  assert.match(message, /walkabel/);
  assert.match(hint, /"walkable"/);
  const [fault] = await check('reversed.json', { files });
  assert.equal(fault.line, 2);
  assert.ok(!fault.message.includes('\n') && fault.details.join().includes('CBA'));
  assert.ok(sizeOf((await Rules.load('reversed.json', { files })).drawTileFaults().png)[0] > 0);
  await assert.rejects(check('nowhere.yaml'), { code: 'io' });
  await assert.rejects(check(dungeon, { seed: 1 }), /no option "seed"/);
});

for (const path of [dungeon, crypt]) {
  test(`${path.slice(path.lastIndexOf('.'))} rules say what they have, and why a cell is as it is`, async () => {
    const rules = await Rules.load(path, { size: [40, 30] });
    assert.deepEqual([rules.width, rules.height, 'rooms' in rules.parameters], [40, 30, true]);
    const level = rules.inspect({ seed: 7 });
    assert.deepEqual(level, rules.generate({ seed: 7 }));
    assert.deepEqual(level.steps.map(({ name }) => name), rules.steps.map(({ name }) => name));
    assert.ok(level.steps[0].count > 0);

    const { steps } = rules.explainCell(20, 10, { seed: 7 });
    assert.equal(steps[0].file, path);
    assert.ok(steps[0].line > 0 && steps.flatMap(({ changes }) => changes).some((change) => change.includes('becomes')));
    assert.deepEqual(sizeOf(rules.drawStep(2, { seed: 7, zoom: 3 }).png), [120, 90]);
    const field = rules.drawExpression(rules.fieldNames[0], { seed: 7 });
    assert.deepEqual(sizeOf(field.png), [40, 30]);
    assert.match(field.captions[0], /Black is 0/);
    assert.ok(sizeOf(rules.sweep({ runs: 2, contactSheet: true }).contactSheet)[0] > 2 * 640);
    assert.throws(() => rules.explainCell(1, 1, {}), /seed/);
    assert.throws(() => rules.explainCell(1, 1, { seed: 7, zoom: 2 }), /no option "zoom"/);
    assert.throws(() => rules.drawStep('nothing', { seed: 7 }), { code: 'invalid-input' });
  });
}

test("a rule file's level has notes, and the solver's order", async () => {
  const [usual, scanned] = await Promise.all([undefined, 'scanline'].map((order) => generate(crypt, { seed: 1, order })));
  assert.match(usual.notes.join(), /Closed rooms/);
  assert.notDeepEqual(scanned.layers, usual.layers);
  await assert.rejects(generate(dungeon, { order: 'scanline' }), /order/);
});

test('a sweep names the seeds that fail, and such a level can be inspected', async () => {
  const rules = await Rules.load('chancy.yaml', { files });
  const failing = [];
  for (let seed = 10n; seed < 30n; seed++) await generate('chancy.yaml', { files, seed }).catch(() => failing.push(seed));
  const swept = await sweep('chancy.yaml', { files, seed: 10, runs: 20 });
  assert.deepEqual(swept.failures.map(({ seed }) => seed), failing);
  assert.deepEqual([swept.failures[0].code, swept.failures[0].line, swept.contactSheet], ['budget-exhausted', 6, undefined]);
  assert.equal(rules.inspect({ seed: failing[0] }).warnings[0].line, 6);
});

test('long work reports its progress, and can be stopped', async () => {
  const rules = await Rules.load('chancy.yaml', { files });
  const shares = [];
  rules.sweep({ runs: 4, onProgress: (_stage, done) => shares.push(done) });
  assert.deepEqual(shares, [0.25, 0.5, 0.75, 1]);

  const before = (await about()).bytesInUse;
  const stop = new AbortController();
  assert.throws(() => rules.sweep({ runs: 1e6, signal: stop.signal, onProgress: () => stop.abort() }), { name: 'AbortError' });
  assert.throws(() => rules.sweep({ runs: 1e6, onProgress: () => rules.dispose() }), /within onProgress/);
  assert.equal((await about()).bytesInUse, before);
  assert.equal(rules.sweep().retried, 0);
  const map = await TileMap.load(fromRoot('examples/dig/cave.tmx'));
  assert.throws(() => map.collision({ signal: stop.signal }), { name: 'AbortError' });
});

test('a worker checks and sweeps too', async () => {
  const worker = new GeneratorWorker();
  assert.deepEqual(await worker.check('misspelt.yaml', { files }), await check('misspelt.yaml', { files }));
  const options = { files, runs: 4, contactSheet: true };
  const shares = [];
  const onProgress = (stage, done) => stage === 'sweeping' && shares.push(done);
  assert.deepEqual(await worker.sweep('chancy.yaml', { ...options, onProgress }), await sweep('chancy.yaml', options));
  assert.deepEqual(shares, [0.25, 0.5, 0.75, 1]);
  await assert.rejects(worker.sweep('chancy.yaml', { files, runs: 1e6, onProgress: () => assert.fail('enough') }), /enough/);
  assert.deepEqual(await worker.check(dungeon), []);
  worker.dispose();
});

test('the schema and the reference are those of the manual', async () => {
  assert.deepEqual(await recipeSchema(), JSON.parse(readFileSync(fromRoot('docs/recipe.schema.json'))));
  assert.equal(await recipeReference(), readFileSync(fromRoot('docs/recipe-reference.md'), 'utf8'));
});
