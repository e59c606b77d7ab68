// Chromium, and a site of its own for each test file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';

import { chromium } from 'playwright-core';

import { serve } from '../../apps/playground/serve.js';
import { buildSite } from '../../apps/playground/site.js';
import { fromRoot } from './support.js';

// With these, WebGL2 and WebGPU both draw without a GPU.
const args = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader', '--use-webgpu-adapter=swiftshader'];

/** `extra` gives more folders to serve, by their paths in the site. */
export async function startBrowser(extra = {}) {
  const folder = buildSite(mkdtempSync(join(tmpdir(), 'tileloom-')));
  for (const [to, from] of Object.entries(extra)) if (existsSync(from)) cpSync(from, join(folder, to), { recursive: true });
  const server = await serve(folder, 0);
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium || command -v google-chrome'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args });
  after(async () => {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  });

  /** The test fails if the page throws, or asks another server for anything. */
  return async function openPage(test, path = '', prepare = () => {}) {
    // Just too wide for the layout of phones, since a software GPU is slow.
    const page = await browser.newPage({ viewport: { width: 820, height: 480 } });
    const faults = [];
    page.setDefaultTimeout(120_000);
    await page.addInitScript(prepare);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => request.url().includes(server.address) || /^data:/.test(request.url()) || faults.push(request.url()));
    test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(new URL(path, server.address).href);
    return page;
  };
}

export const screenshot = (page, name) => page.screenshot({ path: fromRoot(`build/screenshots/${name}.png`) });
