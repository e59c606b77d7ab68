// Makes a project's map, and its downloads, in workers.
import { strFromU8, zipSync } from 'fflate';
import { GeneratorWorker, Rules, TileMap } from 'tileloom';

import { staysInside } from './link.js';
import { optionsOf } from './project.js';

/**
 * @typedef {import('./project.js').Project} Project
 * @typedef {import('tileloom').Rect} Rect
 */

// Two, so that typing does not stop a download.
const [previews, downloads] = [new GeneratorWorker(), new GeneratorWorker()];

/** @type {(project: Project, signal: AbortSignal) => Promise<{ level: import('tileloom').Level, shown: import('./view.js').Shown }>} */
export async function makeMap(project, signal) {
  const { seed, rules: options } = await optionsOf(project);
  const level = await previews.generate(project.main, { ...options, seed, outputs: ['map.tmj'], signal });
  if (!level.endless) return { level, shown: { map: await TileMap.load('map.tmj', { files: { ...options.files, ...level.files } }) } };

  // The worker has shown that the rules end in good time, so their chunks can be made between frames.
  const rules = await Rules.load(project.main, options);
  try {
    const world = rules.openWorld({ seed, chunkBudget: 2 });
    return { level, shown: { map: world.map, world } };
  } finally {
    rules.dispose();
  }
}

/** @type {(project: Project, outputs: string[], region?: Rect) => Promise<import('./project.js').Files>} */
async function withOutputs(project, outputs, region) {
  const { seed, rules } = await optionsOf(project);
  if (region) delete rules.size;
  return { ...rules.files, ...(await downloads.generate(project.main, { ...rules, seed, region, outputs })).files };
}

/** @type {(project: Project, region?: Rect) => Promise<Uint8Array>} */
export const makePicture = async (project, region) => (await withOutputs(project, ['map.png'], region))['map.png'];

/**
 * A ZIP of the map in both of Tiled's formats, with the images that it uses.
 * @type {(project: Project, region?: Rect) => Promise<Uint8Array>}
 */
export async function makeTiledArchive(project, region) {
  const paths = ['map.tmj', 'map.tmx'];
  const files = await withOutputs(project, [...paths], region);
  const [json, xml] = paths.map((path) => strFromU8(files[path]));
  JSON.parse(json, (key, value) => void (key === 'image' && typeof value === 'string' && paths.push(value)));
  paths.push(...Object.keys(files).filter((path) => path.startsWith('map.') && xml.includes(`"${path}"`)));
  return zipSync(Object.fromEntries(paths.filter((path) => Object.hasOwn(files, path) && staysInside(path)).map((path) => [path, files[path]])));
}
