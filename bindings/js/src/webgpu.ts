import { TileloomError } from './errors.js';
import { type Camera, Planner } from './frames.js';
import type { TileMap } from './map.js';
import { uniformCount } from './structs.js';
import { Pipelines } from './webgpu-pipelines.js';

export type { Camera };

// Dynamic offsets are multiples of this on every device.
const slotSize = 256;

// WebGPU itself would drop the frame without throwing.
function checkTarget({ format, sampleCount, usage }: GPUTexture): void {
  if (format.endsWith('-srgb'))
    throw new TileloomError('invalid-input', 'an sRGB target would wash the colours out; use the same format without -srgb');
  if (sampleCount > 1)
    throw new TileloomError('invalid-input', 'the target is multisampled; draw into the texture that it resolves to');
  if ((usage & GPUTextureUsage.RENDER_ATTACHMENT) === 0)
    throw new TileloomError('invalid-input', 'the target cannot be drawn to; give it the usage RENDER_ATTACHMENT');
}

/** Draws maps with a device that the game owns. After that is lost, make another for the next device. */
export class WebGPURenderer {
  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  readonly #planner: Planner<GPUBuffer, { texture: GPUTexture; group: GPUBindGroup }>;
  #calls: GPUBuffer;
  #frames: GPUBuffer;
  #backdrop: GPUTexture;
  #loss: GPUDeviceLostInfo | undefined;

  constructor(device: GPUDevice) {
    if (device.limits.maxStorageBuffersInVertexStage === 0)
      throw new TileloomError('invalid-input', 'a device in compatibility mode cannot draw maps; ask for a core one, or use WebGL 2');
    this.#device = device;
    // Weakly, since the promise lives as long as the device.
    void device.lost.then(WebGPURenderer.#noteLoss.bind(undefined, new WeakRef(this)));
    this.#pipelines = new Pipelines(device);
    this.#calls = this.#newBuffer(GPUBufferUsage.UNIFORM, slotSize);
    this.#frames = this.#newBuffer(GPUBufferUsage.STORAGE, slotSize);
    this.#backdrop = this.#newTexture({ width: 1, height: 1, format: 'rgba8unorm' });
    this.#planner = new Planner({
      maxSide: device.limits.maxTextureDimension2D,
      uploadMesh: (instances) => this.#write(this.#newBuffer(GPUBufferUsage.VERTEX, instances.length), instances),
      uploadImage: (pixels, width, height) => {
        const texture = this.#newTexture({ width, height, format: 'rgba8unorm' });
        device.queue.writeTexture({ texture }, pixels, { bytesPerRow: 4 * width }, [width, height]);
        const entries = [{ binding: 0, resource: texture.createView() }];
        return { texture, group: device.createBindGroup({ layout: this.#pipelines.imageLayout, entries }) };
      },
      freeMesh: (buffer) => buffer.destroy(),
      freeImage: ({ texture }) => texture.destroy(),
    });
  }

  static #noteLoss(this: void, reference: WeakRef<WebGPURenderer>, loss: GPUDeviceLostInfo): void {
    const renderer = reference.deref();
    if (renderer) renderer.#loss = loss;
  }

  /**
   * Lays the map over `target`, in premultiplied alpha, with one submission. The format must not be
   * sRGB, nor the target multisampled. For layers with a blend mode, it needs the usage `COPY_SRC`.
   * It throws, and draws nothing, if the device is lost or the frame passes one of its limits.
   */
  draw(map: TileMap, camera: Camera, target: GPUTexture): void {
    if (this.#loss) throw new TileloomError('io', `the WebGPU device is lost (${this.#loss.message || this.#loss.reason}); request another, and make a new renderer for it`);
    checkTarget(target);
    const { steps, frames } = this.#planner.plan(map, camera, target.width, target.height);
    if (steps.some((step) => step.backdrop)) this.#fitBackdrop(target);
    const slots = new Float32Array((steps.length * slotSize) / 4);
    steps.forEach(({ uniforms }, index) => slots.set(uniforms, (index * slotSize) / 4));
    this.#calls = this.#write(this.#calls, slots);
    this.#frames = this.#write(this.#frames, frames);
    const group = this.#device.createBindGroup({
      layout: this.#pipelines.frameLayout,
      entries: [
        { binding: 0, resource: { buffer: this.#calls, size: 4 * uniformCount } },
        { binding: 1, resource: { buffer: this.#frames } },
        { binding: 2, resource: this.#backdrop.createView() },
      ],
    });

    const encoder = this.#device.createCommandEncoder();
    const view = target.createView({ dimension: '2d', mipLevelCount: 1, arrayLayerCount: 1 });
    let pass: GPURenderPassEncoder | undefined;
    for (const [index, step] of steps.entries()) {
      if (step.backdrop) {
        const { x, y, width, height } = step.backdrop;
        pass?.end();
        pass = undefined;
        encoder.copyTextureToTexture({ texture: target, origin: [x, y] }, { texture: this.#backdrop, origin: [x, y] }, [width, height]);
      }
      pass ??= encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'load', storeOp: 'store' }] });
      pass.setPipeline(this.#pipelines.of(target.format, step));
      pass.setBindGroup(0, group, [index * slotSize]);
      pass.setBindGroup(1, step.image.group);
      pass.setVertexBuffer(0, step.mesh);
      pass.draw(4, step.count, 0, step.first);
    }
    pass?.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.#planner.dispose();
    for (const resource of [this.#calls, this.#frames, this.#backdrop]) resource.destroy();
  }

  /** WebGPU itself would drop this frame and all that follow, without throwing. */
  #newBuffer(usage: number, needed: number, wanted = needed): GPUBuffer {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.#device.limits;
    const limit = Math.min(maxBufferSize, usage & GPUBufferUsage.STORAGE ? maxStorageBufferBindingSize : Infinity);
    if (needed > limit)
      throw new TileloomError('invalid-input', `the frame needs a buffer of ${needed} bytes, and this device's hold at most ${limit}; draw less at once, or request the device with its adapter's limits`);
    return this.#device.createBuffer({ size: Math.min(wanted, limit - (limit % 4)), usage: usage | GPUBufferUsage.COPY_DST });
  }

  #newTexture({ width, height, format }: Pick<GPUTexture, 'width' | 'height' | 'format'>): GPUTexture {
    return this.#device.createTexture({ size: [width, height], format, usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST });
  }

  /** Returns the buffer, or the larger one that replaces it. */
  #write(buffer: GPUBuffer, data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    if (buffer.size < data.byteLength) {
      const larger = this.#newBuffer(buffer.usage, data.byteLength, 2 * data.byteLength);
      buffer.destroy();
      buffer = larger;
    }
    this.#device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  #fitBackdrop(target: GPUTexture): void {
    if ((target.usage & GPUTextureUsage.COPY_SRC) === 0)
      throw new TileloomError('invalid-input', "a layer's blend mode needs to read the target; give it the usage COPY_SRC");
    const { width, height, format } = this.#backdrop;
    if (width === target.width && height === target.height && format === target.format) return;
    this.#backdrop.destroy();
    this.#backdrop = this.#newTexture(target);
  }
}
