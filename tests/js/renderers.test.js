import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

import { startBrowser } from './browser.js';
import { fromRoot } from './support.js';

const folders = { cases: fromRoot('tests/fixtures/cases'), tiled: fromRoot('tests/fixtures/tiled'), corpus: fromRoot('../shared/corpus/tiled/examples') };
const openPage = await startBrowser({ ...folders, tests: fromRoot('tests/js/page') });
const mapsIn = (name) => readdirSync(folders[name], { recursive: true }).filter((path) => /\.(tmx|ldtk)$/.test(path)).map((path) => `../${name}/${path}`);

// Blending on a GPU rounds after each layer in its own way.
const tolerance = 2;

for (const backend of ['webgl2', 'webgpu']) {
  const compare = (page, job) => page.evaluate(async ([name, ...rest]) => (await import('./parity.js'))[name](...rest), [job[0], backend, ...job.slice(1)]);
  const expectParity = async (t, maps) => {
    const page = await openPage(t, 'tests/');
    for (const path of maps) {
      const { largest, painted } = await compare(page, ['compareFile', path]);
      assert.ok(largest <= tolerance && painted > 0, `${path} differs by ${largest}, with ${painted} pixels painted`);
    }
  };

  test(`${backend} draws the fixtures as the CPU does`, (t) => expectParity(t, [...mapsIn('cases'), ...mapsIn('tiled')]));

  test(`${backend} draws Tiled's examples as the CPU does`, { skip: !existsSync(folders.corpus) }, (t) =>
    expectParity(t, mapsIn('corpus').filter((path) => !/rule/.test(path))));

  test(`${backend} follows a world's chunks and edits`, async (t) => {
    const frames = await compare(await openPage(t, 'tests/'), ['compareWorld']);
    for (const { largest, painted, pixels } of frames) assert.ok(largest <= tolerance && painted === pixels, `${largest}, ${painted}`);
    assert.equal(new Set(frames.map(({ sum }) => sum)).size, frames.length);
  });

  test(`${backend} draws blend modes as the CPU does`, async (t) => {
    const page = await openPage(t, 'tests/');
    const sums = new Set();
    for (const mode of ['normal', 'add', 'multiply', 'screen', 'overlay', 'difference']) {
      const { largest, sum } = await compare(page, ['compareBlend', mode]);
      assert.ok(largest <= tolerance, `${mode} differs by ${largest}`);
      sums.add(sum);
    }
    assert.equal(sums.size, 6);
  });
}
