// Writes the files of dist/ that do not come from TypeScript, and the dependencies' licences.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const here = (/** @type {string} */ path) => new URL(path, import.meta.url);
const text = (/** @type {string} */ path) => readFileSync(here(path), 'utf8');

copyFileSync(here('../../build/wasm/tileloom.wasm'), here('dist/tileloom.wasm'));
copyFileSync(here('../../LICENSE'), here('LICENSE'));

const shaders = { vertex: 'gl/tiles.vert', fragment: 'gl/tiles.frag', wgsl: 'webgpu/tiles.wgsl' };
writeFileSync(
  here('dist/shaders.js'),
  Object.entries(shaders)
    .map(([name, path]) => `export const ${name} = ${JSON.stringify(text(`../../src/gpu/${path}`))};\n`)
    .join(''),
);

// A character for each byte. It compresses a third better than base64.
const binary = readFileSync(here('../../build/wasm/blazin.wasm'), 'latin1');
const escaped = binary.replace(/[\\']/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
writeFileSync(here('dist/blazin-binary.js'), `export default '${escaped}';\n`);

const linked = readdirSync(here('../../build/sources')).filter((name) => name !== 'complete');
writeFileSync(
  here('NOTICES'),
  linked.map((name) => `==== ${name} ====\n\n${text(`../../build/sources/${name}/debian/copyright`)}\n`).join(''),
);
