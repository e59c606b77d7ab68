import assert from 'node:assert/strict';
import { test } from 'node:test';

import { generate } from '../../bindings/js/dist/index.js';
import { screenshot, startBrowser } from './browser.js';
import { dungeon } from './support.js';

const openPage = await startBrowser();
const level = await generate(dungeon, { seed: 7 });
const ofClass = (name) => level.entities.filter((entity) => entity.class === name);

async function play(t) {
  const page = await openPage(t, 'examples/phaser/?seed=7');
  await page.evaluate(async () => void (window.game = (await import('./game.js')).game));
  await page.waitForFunction(() => (window.scene = window.game.scene.scenes[0])?.hero);
  return page;
}

test('every entity is a sprite in its cell, with its picture', async (t) => {
  const page = await play(t);
  const sprites = await page.evaluate(() =>
    window.scene.children.list.filter(({ type }) => type === 'Sprite').map((sprite) => [sprite.name, sprite.x / 16, sprite.getBottomCenter().y / 16 - 0.5, sprite.texture.key.startsWith('__')]));
  assert.deepEqual(sprites.sort(), level.entities.map(({ id, x, y }) => [id, x, y, false]).sort());
  await screenshot(page, 'phaser');
});

test('the hero walks as far as the first blocked cell', async (t) => {
  const page = await play(t);
  const [{ x, y }] = ofClass('start');
  let wall = Math.floor(x);
  while (level.walkable[Math.floor(y) * level.width + wall]) wall++;
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.scene.hero.body.blocked.right);
  assert.equal(await page.evaluate(() => window.scene.hero.body.right), wall * 16);
});

test('a key opens its door, and no other', async (t) => {
  const page = await play(t);
  const [key] = ofClass('key');
  const isThere = (id) => page.evaluate((name) => Boolean(window.scene.children.getByName(name)), id);
  await page.evaluate(({ x, y }) => window.scene.hero.body.reset(x * 16, y * 16), key);
  await page.waitForFunction((name) => !window.scene.children.getByName(name), key.id);
  assert.equal(ofClass('door').length, 2);
  for (const door of ofClass('door')) assert.equal(await isThere(door.id), door.properties.lock !== key.properties.lock);
});
