// Gathers the static site: the page, the modules that it imports, and the examples.
import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** The rules of each, and the other examples whose art it uses. */
const examples = [
  ['dungeon/recipe.yaml'],
  ['endless/recipe.yaml', 'island'],
  ['island/recipe.yaml'],
  ['caves/recipe.yaml'],
  ['coast/rules.js'],
  ['crypt/rules.js'],
  ['pipes/pipes.xml'],
];

const copies = {
  '.': 'apps/playground/page',
  'modules/tileloom': 'bindings/js/dist',
  'modules/tileloom/LICENSE': 'LICENSE',
  'modules/tileloom/NOTICES': 'bindings/js/NOTICES',
  'modules/fflate.js': 'node_modules/fflate/esm/browser.js',
  'modules/fflate.LICENSE': 'node_modules/fflate/LICENSE',
  'modules/phaser.js': 'node_modules/phaser/dist/phaser.esm.min.js',
  'modules/phaser.LICENSE': 'node_modules/phaser/LICENSE.md',
  'examples/phaser': 'examples/phaser',
};

/** @type {(example: string) => string[]} */
const filesOf = (example) =>
  readdirSync(join(root, 'examples', example), { recursive: true, encoding: 'utf8' })
    .map((path) => `${example}/${path}`)
    .filter((path) => statSync(join(root, 'examples', path)).isFile());

/** Replaces build/playground, and returns its path. */
export function buildSite(folder = join(root, 'build/playground')) {
  rmSync(folder, { recursive: true, force: true });
  for (const [to, from] of Object.entries(copies)) cpSync(join(root, from), join(folder, to), { recursive: true });
  const index = examples.map(([main, ...others]) => {
    const [name] = main.split('/');
    return { name, main, files: [name, ...others].flatMap(filesOf) };
  });
  for (const path of index.flatMap(({ files }) => files)) cpSync(join(root, 'examples', path), join(folder, 'examples', path));
  writeFileSync(join(folder, 'examples/index.json'), JSON.stringify(index));
  return folder;
}
