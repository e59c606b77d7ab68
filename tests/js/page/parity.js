// Draws on the GPU and on the CPU, within the page, and says how they differ.
import { packTile, Rules, TileMap } from '../modules/tileloom/index.js';
import { WebGL2Renderer } from '../modules/tileloom/webgl2.js';
import { WebGPURenderer } from '../modules/tileloom/webgpu.js';

// A row is a multiple of 256 bytes, as WebGPU's copies need.
const [width, height] = [448, 300];
// Blending on a GPU rounds after each layer in its own way.
const tolerance = 2;

const starts = {
  webgl2({ format = 'RGBA8', samples = 0, margin = 0, canvas = false, enabled = [] }) {
    const gl = new OffscreenCanvas(width, height).getContext('webgl2', { antialias: false });
    gl.getExtension('EXT_color_buffer_float');
    const framebuffer = (kind, count) => {
      const [made, storage] = [gl.createFramebuffer(), gl.createRenderbuffer()];
      gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, count, gl[kind], width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, made);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage);
      return made;
    };
    const [target, readable] = [canvas ? null : framebuffer(format, samples), framebuffer('RGBA8', 0)];
    const renderer = new WebGL2Renderer(gl);
    gl.viewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
    return (map, camera) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.clear(gl.COLOR_BUFFER_BIT);
      for (const name of enabled) gl.enable(gl[name]);
      renderer.draw(map, camera);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, readable);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, readable);
      const pixels = new Uint8Array(4 * width * height);
      for (let y = 0; y < height; y++) gl.readPixels(0, height - 1 - y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * width * y);
      if (gl.getError()) throw new Error('WebGL reported an error');
      return pixels;
    };
  },

  async webgpu({ limits, lost, ...shape }) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    // A device cannot be requested with less than WebGPU's default limits.
    for (const [name, value] of Object.entries(limits ?? {})) Object.defineProperty(device.limits, name, { value });
    const renderer = new WebGPURenderer(device);
    if (lost) {
      device.destroy();
      await device.lost;
    }
    return async (map, camera) => {
      device.pushErrorScope('validation');
      const texture = device.createTexture({ size: [width, height], format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC, ...shape });
      const buffer = device.createBuffer({ size: 4 * width * height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
      renderer.draw(map, camera, texture);
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]);
      device.queue.submit([encoder.finish()]);
      const error = await device.popErrorScope();
      if (error) throw new Error(error.message);
      await buffer.mapAsync(GPUMapMode.READ);
      return new Uint8Array(buffer.getMappedRange());
    };
  },
};
const started = {};

async function compare(backend, map, x, y, milliseconds = 0, target = {}) {
  const draw = await (started[backend + JSON.stringify(target)] ??= starts[backend](target));
  const ours = await draw(map, { centerX: x + width / 2, centerY: y + height / 2, parallax: false, milliseconds });
  const { data } = map.draw({ x, y, width, height }, milliseconds);
  const result = { wrong: 0, painted: 0, sum: 0, pixels: width * height };
  for (let at = 0; at < data.length; at++) {
    const premultiplied = at % 4 === 3 ? data[at] : Math.round((data[at] * data[at | 3]) / 255);
    result.wrong += Number(Math.abs(premultiplied - ours[at]) > tolerance) / 4;
    result.painted += Number(at % 4 === 3 && data[at] > 0);
    result.sum += ours[at];
  }
  return result;
}

export async function compareFile(backend, path) {
  const map = await TileMap.load(path);
  const corner = await compare(backend, map, -20, -20, 700);
  const middle = await compare(backend, map, (map.width * map.cellWidth) >> 1, (map.height * map.cellHeight) >> 1, 700);
  return { wrong: corner.wrong + middle.wrong, painted: corner.painted + middle.painted };
}

export async function compareWorld(backend) {
  const world = (await Rules.load('../examples/endless/recipe.yaml')).openWorld({ seed: 1, chunkBudget: 100 });
  const at = (x, y) => {
    world.update({ x, y, width, height });
    return compare(backend, world.map, x, y);
  };
  const frames = [await at(-200, -150), await at(1e9, -1e9)];
  await at(-200, -150);
  world.map.setTile('things', 2, 2, packTile({ id: 40 }));
  return [...frames, await at(-200, -150)];
}

export async function compareBlend(backend, mode, target) {
  const files = (await Rules.load('../examples/coast/rules.js')).generate({ seed: 1, outputs: ['a.tmj'] }).files;
  const json = JSON.parse(new TextDecoder().decode(files['a.tmj']));
  json.layers.push({ ...json.layers[0], id: 99, name: 'over', offsetx: 5, opacity: 0.8, mode });
  json.tilesets[0].image = 'tiles.png';
  const sheet = new Uint8Array(await (await fetch('../examples/coast/tiles.png')).arrayBuffer());
  return compare(backend, await TileMap.load('a.tmj', { files: { ...files, 'a.tmj': JSON.stringify(json), 'tiles.png': sheet } }), 0, 0, 0, target);
}
