// The rule sets that are measured, and where their files are.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {'blazin' | 'mxgmn'} format
 * @property {string} path
 * @property {string} [subset]
 */

/** @param {string} relative */
export const fromRoot = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

/** @type {(name: string) => RuleSet} */
const blazin = (name) => ({
  name,
  format: 'blazin',
  path: fromRoot(`node_modules/blazinwfc/examples/${name}Definition.js`),
});

export const mxgmnFolder = process.env.MXGMN_TILESETS ?? fromRoot('../shared/corpus/wfc');

/** @type {(name: string, subset?: string) => RuleSet} */
const mxgmn = (name, subset) => ({ name, format: 'mxgmn', path: `${mxgmnFolder}/${name}.xml`, subset });

/** Those whose files are there. */
export const sets = [
  blazin('simple'),
  blazin('angled'),
  mxgmn('Knots', 'Standard'),
  mxgmn('Circuit', 'Turnless'),
  mxgmn('Rooms'),
  mxgmn('Castle'),
  mxgmn('Summer'),
].filter((set) => existsSync(set.path));
