import { instanceLayout, type Step } from './frames.js';
import { wgsl } from './shaders.js';

/** The shader, its bindings, and a pipeline for each way in which it is used. */
export class Pipelines {
  readonly frameLayout: GPUBindGroupLayout;
  readonly imageLayout: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #module: GPUShaderModule;
  readonly #made = new Map<string, GPURenderPipeline>();

  constructor(device: GPUDevice) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    const texture = (binding: number): GPUBindGroupLayoutEntry => ({
      binding,
      visibility: FRAGMENT,
      texture: { sampleType: 'unfilterable-float' },
    });
    this.#device = device;
    this.#module = device.createShaderModule({ code: wgsl });
    this.imageLayout = device.createBindGroupLayout({ entries: [texture(0)] });
    this.frameLayout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: VERTEX | FRAGMENT, buffer: { hasDynamicOffset: true } },
        { binding: 1, visibility: VERTEX, buffer: { type: 'read-only-storage' } },
        texture(2),
      ],
    });
  }

  of(format: GPUTextureFormat, { blending, isPlain }: Step<unknown, unknown>): GPURenderPipeline {
    const key = `${format} ${blending} ${isPlain}`;
    const known = this.#made.get(key);
    if (known) return known;
    const channels: GPUBlendComponent = {
      operation: blending === 'ceiling' ? 'min' : 'add',
      srcFactor: 'one',
      dstFactor: blending === 'over' ? 'one-minus-src-alpha' : 'one',
    };
    const { size, corner, sides, source, animation } = instanceLayout;
    const attributes: GPUVertexAttribute[] = [
      { shaderLocation: 0, format: 'float32x2', offset: corner },
      { shaderLocation: 1, format: 'float32x4', offset: sides },
      { shaderLocation: 2, format: 'sint32x4', offset: source },
      { shaderLocation: 3, format: 'uint32', offset: animation },
    ];
    const pipeline = this.#device.createRenderPipeline({
      layout: this.#device.createPipelineLayout({ bindGroupLayouts: [this.frameLayout, this.imageLayout] }),
      vertex: { module: this.#module, buffers: [{ stepMode: 'instance', arrayStride: size, attributes }] },
      primitive: { topology: 'triangle-strip' },
      fragment: {
        module: this.#module,
        entryPoint: isPlain ? 'shade_plain' : 'shade',
        targets: [{ format, blend: { color: channels, alpha: channels } }],
      },
    });
    this.#made.set(key, pipeline);
    return pipeline;
  }
}
