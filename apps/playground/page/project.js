// The rules, their art and the settings: all that decides a map.
import { strFromU8 } from 'fflate';
import { Rules } from 'tileloom';

/**
 * @typedef {Record<string, Uint8Array>} Files
 * @typedef {{ name: string, main: string, files: string[] }} Example
 * @typedef {object} Settings As they were typed.
 * @property {string} example Whose files lie under the user's own, or empty.
 * @property {string} main The path of the rules.
 * @property {string} seed
 * @property {string} size
 * @property {string} sheet
 * @property {string} tileSize
 * @typedef {Settings & { own: Files }} Project
 */

export const isImage = (/** @type {string} */ path) => /\.(png|jpe?g|bmp|gif)$/i.test(path);

// The likeliest first, since maps and tilesets also end in .xml or .json.
const rulesEndings = [/\.ya?ml$/i, /\.(m?js|xml|json)$/i];
export const rulesAmong = (/** @type {string[]} */ paths) => rulesEndings.flatMap((ending) => paths.filter((path) => ending.test(path)));

/** @type {Settings} */
export const defaults = { example: '', main: '', seed: '1', size: '', sheet: '', tileSize: '' };

/** @type {(path: string) => Promise<Uint8Array>} */
async function fetchFile(path) {
  const response = await fetch(`examples/${path}`);
  if (!response.ok) throw new Error(`cannot load ${path}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @type {Example[]} */
export const examples = JSON.parse(strFromU8(await fetchFile('index.json')));
/** @type {Map<string, Files>} */
const fetched = new Map();

/** @type {(project: Project) => Promise<Files>} */
export async function filesOf({ example, own }) {
  if (!fetched.has(example)) {
    const paths = examples.find(({ name }) => name === example)?.files ?? [];
    fetched.set(example, Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await fetchFile(path)]))));
  }
  return { ...fetched.get(example), ...own };
}

/**
 * For the editor. A FileReader, unlike a TextDecoder, follows a byte order mark.
 * @type {(bytes?: Uint8Array) => Promise<string>}
 */
export const textOf = (bytes = new Uint8Array()) => new Promise((resolve) => {
  const reader = new FileReader();
  reader.onloadend = () => resolve(String(reader.result));
  reader.readAsText(new Blob([bytes.slice()]));
});

/**
 * Rules start a new project. Anything else joins the rules that are there.
 * @type {(project: Project, files: Files) => Project}
 */
export function withFiles(project, files) {
  const paths = Object.keys(files).sort((a, b) => a.split('/').length - b.split('/').length);
  const [main] = rulesAmong(paths);
  const folder = main ? '' : project.main.replace(/[^/]*$/, '');
  const added = Object.fromEntries(paths.map((path) => [folder + path, files[path]]));
  const images = Object.keys(added).filter(isImage);
  const before = main ? { ...defaults, main, seed: project.seed, own: {} } : project;
  // Rules that name their sheet also say how to cut it.
  const rules = new TextDecoder().decode(added[before.main] ?? before.own[before.main]);
  const isSheet = images.length === 1 && !rules.includes(images[0].replace(/.*\//, ''));
  return { ...before, sheet: isSheet ? images[0] : before.sheet, own: { ...before.own, ...added } };
}

/** @type {(text: string, what: string) => [number, number]} */
function toSize(text, what) {
  const [, width, height = width] = /^\s*(\d+)(?:\s*[x×]\s*(\d+))?\s*$/i.exec(text) ?? [];
  if (!width) throw new RangeError(`the ${what} must be like 48 or 64x40, not "${text}"`);
  return [Number(width), Number(height)];
}

/**
 * Whether the user has added an image, and the rules let them choose a sheet.
 * @type {(project: Project) => Promise<boolean>}
 */
export async function takesSheet(project) {
  if (!Object.keys(project.own).some(isImage)) return false;
  // Generating reports any fault.
  const rules = await Rules.load(project.main, { files: await filesOf(project) }).catch(() => undefined);
  rules?.dispose();
  return ['tileset', 'tile_size'].every((name) => rules && name in rules.parameters);
}

/** @type {(project: Project) => Promise<{ seed: bigint, rules: import('tileloom').RulesOptions & { files: Files } }>} */
export async function optionsOf(project) {
  const { seed, size, sheet, tileSize } = project;
  if (!/^\s*\d+\s*$/.test(seed)) throw new RangeError(`the seed must be a whole number, not "${seed}"`);
  const art = sheet && (await takesSheet(project)) ? { tileset: sheet, ...(tileSize.trim() && { tileSize: toSize(tileSize, 'tile size') }) } : {};
  return { seed: BigInt(seed), rules: { files: await filesOf(project), ...art, ...(size.trim() && { size: toSize(size, 'size') }) } };
}
