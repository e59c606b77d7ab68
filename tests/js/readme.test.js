// Type-checks the snippets of the package's README, and runs those that need no browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { fromRoot } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'tileloom-'));
after(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, 'node_modules'));
symlinkSync(fromRoot('bindings/js'), join(folder, 'node_modules/tileloom'));

const whatTheReaderHas = `const definition = { tiles: [{ edges: ['A', 'A', 'A', 'A'] }] };
const canvas = globalThis.document?.createElement('canvas');
`;
const snippets = [...readFileSync(fromRoot('bindings/js/README.md'), 'utf8').matchAll(/^```js\n([^]*?)^```/gm)].map(([, text], index) => {
  const path = join(folder, `${index}.mjs`);
  writeFileSync(path, whatTheReaderHas + text);
  return { path, draws: text.includes('canvas') };
});

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: fromRoot('examples'), encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
}

test("the README's snippets agree with the type declarations", () => {
  assert.ok(snippets.length > 2);
  const flags = '--noEmit --allowJs --checkJs --skipLibCheck --module nodenext --target es2022';
  run(fromRoot('node_modules/.bin/tsc'), ...flags.split(' '), ...snippets.map(({ path }) => path));
});

test('those that draw nothing run', () => {
  for (const { path } of snippets.filter(({ draws }) => !draws)) run(process.execPath, path);
});
