// Runs the manual's commands, recipes and programs, compiles its fragments, and follows its links.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';

import { fromRoot } from '../js/support.js';

const pages = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...readdirSync(fromRoot('docs')).filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(fromRoot(page), 'utf8');
const fence = /^```(\w+) ?(.*)\n([^]*?)^```/gm;
/** A block may name the file that the reader is to save it as, after its language. */
const blocksOf = (page) => [...textOf(page).matchAll(fence)].map(([, language, name, text]) => ({ page, language, name, text }));

const scratch = mkdtempSync(join(tmpdir(), 'tileloom-'));
after(() => rmSync(scratch, { recursive: true }));

function newFolder() {
  const folder = mkdtempSync(join(scratch, 'page-'));
  cpSync(fromRoot('examples'), join(folder, 'examples'), { recursive: true });
  return folder;
}

function run(command, cwd) {
  const env = { ...process.env, PATH: `${fromRoot('build/release')}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
}

// The viewer waits for its user, and has tests of its own.
const commandsIn = ({ language, text }) =>
  language === 'sh' ? text.replaceAll('scripts/run ', 'tileloom ').match(/^tileloom (?!view).*/gm) ?? [] : [];
const isRecipe = ({ language, text }) => language === 'yaml' && text.startsWith('tileloom:');

/** Stand-ins for the files that a page expects its reader to have. */
const readersFiles = {
  'docs/sheets.md': 'tileloom render examples/dig/cave.tmx --pixels 0,0,64x64 -o grass.png',
  'docs/sketches.md': 'cp examples/dig/* . && mv cave.tmx sketch.tmx && tileloom learn sketch.tmx -o rules.yaml',
};

for (const page of pages) {
  const blocks = blocksOf(page).filter((block) => isRecipe(block) || commandsIn(block).length > 0);
  if (blocks.length === 0) continue;
  test(`the commands of ${page} succeed`, () => {
    const folder = newFolder();
    if (page in readersFiles) run(readersFiles[page], folder);
    for (const block of blocks) {
      for (const command of commandsIn(block)) run(command, folder);
      if (!isRecipe(block)) continue;
      const path = join(folder, block.name || 'recipe.yaml');
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, block.text);
      run(`tileloom generate '${path}' --seed 1 -o grid.json`, folder);
    }
  });
}

const code = pages.flatMap(blocksOf).filter(({ language }) => ['c', 'cpp'].includes(language));
const isProgram = ({ text }) => text.includes('int main(');

test('its programs build against the installed package, and succeed', () => {
  const folder = newFolder();
  const targets = code.filter(isProgram).map(({ page, language, text }, index) => {
    const name = `${page.replace(/\W/g, '_')}_${index}`;
    writeFileSync(join(folder, `${name}.${language}`), text);
    return { name, cmake: `add_executable(${name} ${name}.${language})\ntarget_link_libraries(${name} tileloom::${language === 'c' ? 'c' : 'tileloom'})\n` };
  });
  assert.ok(targets.length > 3);
  const usage = blocksOf('docs/packages.md').find(({ language }) => language === 'cmake').text;
  writeFileSync(join(folder, 'game.cpp'), '#include <tileloom/core/version.hpp>\nint main() { return tileloom::version().empty(); }\n');
  const start = `cmake_minimum_required(VERSION 3.25)\nproject(manual C CXX)\nadd_executable(game game.cpp)\n${usage}`;
  writeFileSync(join(folder, 'CMakeLists.txt'), start + targets.map(({ cmake }) => cmake).join(''));
  run(`cmake --install '${fromRoot('build/release')}' --prefix prefix`, folder);
  run('cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" && cmake --build build', folder);
  for (const { name } of targets) run(`build/${name}`, folder);
});

test('its fragments compile', () => {
  const fragments = code.filter((block) => !isProgram(block));
  const include = /^#include.*\n/gm;
  const headers = readdirSync(fromRoot('include'), { recursive: true }).filter((path) => path.endsWith('.hpp'));
  const source = [
    ...['iostream', ...headers].map((path) => `#include <${path}>\n`),
    ...fragments.flatMap(({ text }) => text.match(include) ?? []),
    readFileSync(fromRoot('tests/docs/context.inc'), 'utf8'),
    ...fragments.map(({ page, text }, index) => `#line 1 "${page}"\nStatus fragment_${index}() {\n${text.replace(include, '')}return {};\n}\n`),
  ];
  writeFileSync(join(scratch, 'fragments.cpp'), source.join(''));
  run(`c++ -std=c++20 -fsyntax-only -I '${fromRoot('include')}' fragments.cpp`, scratch);
});

// Reading the standard headers for each would take twice as long, so they are precompiled.
test('each public header needs no other header of ours before it, and no private one', () => {
  const compile = `c++ -std=c++20 -w -I '${fromRoot('include')}'`;
  const headers = `find '${fromRoot('include')}' -name '*.hpp' -print0 | xargs -0`;
  run(`${headers} grep -h '^#include <[a-z_]*>' | sort -u > standard.hpp && ${compile} standard.hpp`, scratch);
  run(`${headers} -n 1 -P "$(nproc)" ${compile} -include standard.hpp -fsyntax-only -x c++`, scratch);
});

test('its C# compiles', () => {
  const statements = pages.flatMap(blocksOf).filter(({ language }) => language === 'csharp').map(({ text }) => `{${text}}`);
  assert.ok(statements.length > 0);
  const game = `static void Spawn(string kind, double x, double y) {}\nstatic void Main() {\n${statements.join('')}}`;
  writeFileSync(join(scratch, 'Game.cs'), `using Tileloom;\nclass Game {\n${game}}`);
  run(`mcs Game.cs '${fromRoot('examples/csharp/Tileloom.cs')}'`, scratch);
});

test('its links lead somewhere', () => {
  const anchorsOf = (page) =>
    textOf(page).match(/^#+ .*/gm).map((title) => title.replace(/^#+ /, '').toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));
  const broken = pages.flatMap((page) =>
    [...textOf(page).replace(fence, '').replace(/`.*?`/g, '').matchAll(/\]\((?!https:)([^)#]*)#?(.*?)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(fromRoot(target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [`${page} ${link}`];
    }));
  assert.deepEqual(broken, []);
});
