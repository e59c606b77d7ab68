// A link holds a ZIP of the settings and the user's files, after the #, where no server sees it.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

import { defaults } from './project.js';

/**
 * @typedef {import('./project.js').Project} Project
 * @typedef {import('./view.js').Camera} Camera
 */

const prefix = '#v1.';
const [mostUnpacked, longestLink] = [32 << 20, 2_000_000];

/** A name that no unzipping program would write outside its folder. */
export const staysInside = (/** @type {string} */ path) =>
  !/[\\:]/.test(path) && path.split('/').every((part) => part !== '' && part !== '..');

/** @type {(project: Project, camera: Camera) => string} */
export function toFragment({ own, ...settings }, camera) {
  const files = Object.fromEntries(Object.entries(own).map(([path, bytes]) => [`files/${path}`, bytes]));
  const zip = zipSync({ settings: strToU8(JSON.stringify({ ...settings, camera })), ...files }, { level: 9, mtime: '2000-01-02' });
  const text = btoa(strFromU8(zip, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (text.length > longestLink) throw new RangeError('your files are too large for a link, which holds about 1.5 MB');
  return prefix + text;
}

/** @type {(text: string) => { project: Project, camera?: Camera }} */
function unpack(text) {
  let size = 0;
  const entries = unzipSync(strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true), {
    filter({ originalSize }) {
      if ((size += originalSize) > mostUnpacked) throw new RangeError('its files are too large');
      return true;
    },
  });
  const saved = JSON.parse(strFromU8(entries.settings));
  const settings = Object.entries(defaults).map(([key, usual]) => [key, typeof saved[key] === 'string' ? saved[key] : usual]);
  const own = Object.entries(entries)
    .filter(([path]) => path.startsWith('files/') && staysInside(path))
    .map(([path, bytes]) => [path.slice('files/'.length), bytes]);
  const { x, y, zoom } = saved.camera ?? {};
  return {
    project: { ...Object.fromEntries(settings), own: Object.fromEntries(own) },
    camera: [x, y, zoom].every(Number.isFinite) ? { x, y, zoom } : undefined,
  };
}

/** @param {string} fragment */
export function fromFragment(fragment) {
  if (!fragment.startsWith(prefix)) return undefined;
  try {
    return unpack(fragment.slice(prefix.length));
  } catch (cause) {
    throw new Error(`this link cannot be read (${cause}); was it cut short when it was copied?`, { cause });
  }
}
