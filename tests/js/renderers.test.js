import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

import { startBrowser } from './browser.js';
import { fromRoot } from './support.js';

const folders = { cases: fromRoot('tests/fixtures/cases'), tiled: fromRoot('tests/fixtures/tiled'), corpus: fromRoot('../shared/corpus/tiled/examples') };
const openPage = await startBrowser({ ...folders, tests: fromRoot('tests/js/page') });
const mapsIn = (name) => readdirSync(folders[name], { recursive: true }).filter((path) => /\.(tmx|ldtk)$/.test(path)).map((path) => `../${name}/${path}`);

// The edges of pictures that are scaled or turned may differ, as they do natively.
const hasTurnedPictures = /everything|sticker-knight|hexagonal_tile/;

const targets = {
  webgl2: [{ samples: 4 }, { format: 'RGBA16F' }, { margin: 10 }, { canvas: true }, { samples: 4, enabled: ['RASTERIZER_DISCARD', 'SAMPLE_ALPHA_TO_COVERAGE'] }],
  webgpu: [{ mipLevelCount: 3 }, { size: [448, 300, 2] }],
};
const refusals = {
  webgl2: [[{ format: 'SRGB8_ALPHA8' }, /sRGB/]],
  webgpu: [
    [{ format: 'rgba8unorm-srgb' }, /sRGB/],
    [{ limits: { maxStorageBuffersInVertexStage: 0 } }, /compatibility mode/],
    [{ limits: { maxBufferSize: 4096 } }, /needs a buffer of \d+ bytes, and this device's hold at most 4096/],
    [{ lost: true }, /the WebGPU device is lost/],
  ],
};

for (const backend of ['webgl2', 'webgpu']) {
  const compare = (page, job) => page.evaluate(async ([name, ...rest]) => (await import('./parity.js'))[name](...rest), [job[0], backend, ...job.slice(1)]);
  const expectParity = async (t, maps) => {
    const page = await openPage(t, 'tests/');
    for (const path of maps) {
      const { wrong, painted } = await compare(page, ['compareFile', path]);
      assert.ok(painted > 0 && wrong <= (hasTurnedPictures.test(path) ? painted / 100 : 0), `${path}: ${wrong} of ${painted} pixels differ`);
    }
  };

  test(`${backend} draws the fixtures as the CPU does`, (t) => expectParity(t, [...mapsIn('cases'), ...mapsIn('tiled')]));

  test(`${backend} draws Tiled's examples as the CPU does`, { skip: !existsSync(fromRoot('../shared/corpus')) && 'the corpus of ../shared is not there' }, (t) =>
    expectParity(t, mapsIn('corpus').filter((path) => !/rule/.test(path))));

  test(`${backend} follows a world's chunks and edits`, async (t) => {
    const frames = await compare(await openPage(t, 'tests/'), ['compareWorld']);
    for (const { wrong, painted, pixels } of frames) assert.deepEqual([wrong, painted], [0, pixels]);
    assert.equal(new Set(frames.map(({ sum }) => sum)).size, frames.length);
  });

  test(`${backend} draws blend modes as the CPU does`, async (t) => {
    const page = await openPage(t, 'tests/');
    const sums = new Set();
    for (const mode of ['normal', 'add', 'multiply', 'screen', 'overlay', 'difference']) {
      const { wrong, sum } = await compare(page, ['compareBlend', mode]);
      assert.equal(wrong, 0, mode);
      sums.add(sum);
    }
    assert.equal(sums.size, 6);
    for (const target of targets[backend])
      assert.equal((await compare(page, ['compareBlend', 'multiply', target])).wrong, 0, JSON.stringify(target));
  });

  test(`${backend} refuses what it would draw wrongly`, async (t) => {
    const page = await openPage(t, 'tests/');
    for (const [target, cause] of refusals[backend]) await assert.rejects(compare(page, ['compareBlend', 'normal', target]), cause);
  });
}
