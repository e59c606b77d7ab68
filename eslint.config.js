import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const inBrowser = ['apps/playground/page/**', 'examples/phaser/**'];

export default [
  { ignores: ['build/', 'out/', 'bindings/js/dist/'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  { ignores: inBrowser, languageOptions: { globals: globals.node } },
  // Tests send functions to a page.
  { files: [...inBrowser, 'tests/js/**'], languageOptions: { globals: globals.browser } },
];
