import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { strToU8, unzipSync, zipSync } from 'fflate';

import { generate, TileMap } from '../../bindings/js/dist/index.js';
import { screenshot, startBrowser } from './browser.js';
import { cave, dungeon, fromRoot, sha256 } from './support.js';

const openPage = await startBrowser();

const shows = (page, text) => page.locator('#status', { hasText: text }).waitFor();
const settled = (page) => page.locator('#map[aria-busy=false]').waitFor();
const frames = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** At rest the page draws ten frames a second for its animations, which keeps a software GPU busy. */
function slowAnimations() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((milliseconds) => draw(milliseconds / 100));
}

async function open(t, link) {
  const page = await openPage(t, link, slowAnimations);
  await shows(page, /seed|No map/);
  return page;
}

async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
  return new Uint8Array(readFileSync(await saved.path()));
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

const picture = async (path, options) => sha256((await generate(path, { ...options, outputs: ['a.png'] })).files['a.png']);
const linkTo = (settings, files) => `#v1.${Buffer.from(zipSync({ settings: strToU8(JSON.stringify(settings)), ...files })).toString('base64url')}`;

test('every example is drawn', async (t) => {
  const page = await open(t);
  const names = await page.locator('#example option').allTextContents();
  assert.equal(names.length, 7);
  for (const name of names) {
    await page.selectOption('#example', name);
    await page.locator('#file-name', { hasText: name }).waitFor();
    await shows(page, /seed 1/);
    await frames(page);
    await screenshot(page, `playground-${name}`);
    assert.deepEqual(await page.locator('#findings li').allTextContents(), []);
    // A blank canvas would pack into far less.
    assert.ok((await page.locator('#map').screenshot()).length > 20_000, name);
  }
});

test('an error is shown on its line, and goes when it is mended', async (t) => {
  const page = await open(t);
  await page.fill('#text', cave.replace('where: walkable}', 'where: walkabel}'));
  await shows(page, 'No map');
  assert.equal(await page.locator('#lines div:nth-child(6).error span').textContent(), 'walkabel}');
  assert.match(await page.locator('#findings').textContent(), /recipe\.yaml:6:26: .*walkabel.*walkable/s);
  await screenshot(page, 'playground-error');
  await page.fill('#text', cave);
  await shows(page, '12 × 8');
  assert.equal(await page.locator('.error').count(), 0);
});

test('downloads hold the map that the library makes, with its art', async (t) => {
  const page = await open(t);
  await page.fill('#seed', '7');
  await page.press('#seed', 'Enter');
  await shows(page, 'seed 7');
  const level = await generate(dungeon, { seed: 7, outputs: ['a.png'] });
  assert.equal(sha256(await download(page, '#save-png')), sha256(level.files['a.png']));
  const files = unzipSync(await download(page, '#save-tiled'));
  for (const name of ['map.tmx', 'map.tmj']) {
    const map = await TileMap.load(name, { files });
    assert.equal(map.objects('entities').length, level.entities.length);
    assert.ok(map.tilesets.every((_, index) => map.sheet(index)), name);
  }
});

test('a link brings back a far place in an endless world', async (t) => {
  const page = await open(t);
  await page.selectOption('#example', 'endless');
  await shows(page, 'An endless world');
  const home = await download(page, '#save-png');
  await page.mouse.move(600, 300);
  await page.mouse.wheel(0, 400);
  await page.mouse.move(800, 420);
  await page.mouse.down();
  await page.mouse.move(20, 20, { steps: 2 });
  await page.mouse.up();
  await frames(page);
  await settled(page);
  await screenshot(page, 'playground-far');
  const far = await download(page, '#save-png');
  assert.ok(Buffer.from(far).readUInt32BE(16) > 1.9 * Buffer.from(home).readUInt32BE(16), 'zooming out shows twice the width');
  await page.click('#share');
  await shows(page, 'The link');
  await page.close();
  assert.equal(sha256(await download(await open(t, page.url()), '#save-png')), sha256(far));
});

test('dropped rules and a sheet make a map, and its link carries them', async (t) => {
  const page = await open(t);
  const files = {
    'my rules.json': JSON.stringify({ tiles: [{ type: 'a', edges: ['A', 'A', 'A', 'A'] }, { type: 'b', edges: ['A', 'A', 'A', 'A'] }] }),
    'Blätter.png': readFileSync(fromRoot('examples/coast/tiles.png')),
  };
  await drop(page, files);
  await page.locator('#findings', { hasText: /tile.size/i }).waitFor();
  await page.fill('#tile-size', '16');
  await page.press('#tile-size', 'Enter');
  await shows(page, '32 × 32');
  const expected = await picture('my rules.json', { files, seed: 1, tileset: 'Blätter.png', tileSize: 16 });
  assert.equal(sha256(await download(page, '#save-png')), expected);
  await page.click('#share');
  await shows(page, 'The link');
  assert.equal(sha256(await download(await open(t, page.url()), '#save-png')), expected);
});

test('edits are not lost unasked, and can be downloaded', async (t) => {
  const page = await open(t);
  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
  await page.click('#text');
  await page.fill('#text', cave);
  await page.selectOption('#example', 'caves');
  await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => location.reload())]);
  assert.deepEqual(asked, ['confirm', 'beforeunload']);
  assert.equal(Buffer.from(await download(page, '#save-rules')).toString(), cave);
});

test('one of several dropped rules can be chosen', async (t) => {
  const page = await open(t);
  await drop(page, { 'a.yaml': cave, 'b.yaml': cave.replace('12x8', '9x9') });
  await shows(page, '12 × 8');
  await page.selectOption('#file-name', 'b.yaml');
  await shows(page, '9 × 9');
});

test('a recipe saved by Notepad opens', async (t) => {
  const page = await open(t);
  await drop(page, { 'Höhle.YAML': Buffer.from(`\ufeff# größer\n${cave}`.replaceAll('\n', '\r\n'), 'utf16le') });
  await shows(page, '12 × 8');
  assert.equal(await page.inputValue('#text'), `# größer\n${cave}`);
});

test('text from a link stays text', async (t) => {
  const markup = '<img src=x onerror=window.hacked=1>';
  const main = `${markup}.yaml`;
  const page = await open(t, linkTo({ main, example: markup }, { [`files/${main}`]: strToU8(`${cave}${markup}: </textarea>${markup}\n`) }));
  assert.equal(await page.textContent('#file-name'), main);
  assert.ok((await page.textContent('#findings')).includes(`"${markup}"`));
  assert.equal(await page.locator('img').count(), 0);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test('a link that was cut short, or is too large, says so', async (t) => {
  for (const link of [linkTo({}, {}).slice(0, -30), linkTo({}, { 'files/a': new Uint8Array(40 << 20) })]) {
    const page = await open(t, link);
    await page.locator('#findings', { hasText: 'this link cannot be read' }).waitFor();
    assert.match(await page.textContent('#status'), /56 × 41/);
  }
});
