// The frame that native/frames.cpp plans, and the uploads that both renderers keep for it.
import { Handle } from './handle.js';
import type { TileMap } from './map.js';
import type { Rect } from './numbers.js';
import * as structs from './structs.js';

export interface Camera {
  /** The map's pixel at the centre of the target. */
  centerX: number;
  centerY: number;
  /** The target's pixels for each of the map's. By default, 1. */
  zoom?: number;
  /** Without it, layers lie as in an editor. By default, true. */
  parallax?: boolean;
  /** The clock that all animations share. */
  milliseconds?: number;
}

/** @internal As `Instance` in mesh_list.hpp. */
export const instanceLayout = { size: 44, corner: 0, sides: 8, source: 24, animation: 40 };
const blendings = ['over', 'add', 'ceiling'] as const;

/** @internal */
export interface Step<Mesh, Image> {
  uniforms: Float32Array<ArrayBuffer>;
  mesh: Mesh;
  image: Image;
  first: number;
  count: number;
  blending: (typeof blendings)[number];
  isPlain: boolean;
  /** Pixels of the target to copy first, for a blend mode that the shader works out. */
  backdrop?: Rect;
}

/** @internal */
export interface Device<Mesh, Image> {
  maxSide: number;
  uploadMesh(instances: Uint8Array<ArrayBuffer>): Mesh;
  uploadImage(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): Image;
  freeMesh(mesh: Mesh): void;
  freeImage(image: Image): void;
}

/** @internal */
export class Planner<Mesh, Image> {
  readonly #device: Device<Mesh, Image>;
  readonly #meshes = new Map<number, Mesh>();
  readonly #images = new Map<number, Image>();
  #native: Handle | undefined;

  constructor(device: Device<Mesh, Image>) {
    this.#device = device;
  }

  /** Uploads what is new. `frames` is the source that each animation shows now. The arrays are valid until the next call into the module. */
  plan(map: TileMap, camera: Camera, width: number, height: number): { steps: Step<Mesh, Image>[]; frames: Int32Array<ArrayBuffer> } {
    const { runtime } = map;
    const { centerX, centerY, zoom = 1, parallax = true, milliseconds = 0 } = camera;
    if (![centerX, centerY, zoom, milliseconds].every(Number.isFinite) || zoom <= 0)
      throw new RangeError('a camera needs a finite centerX and centerY, and a zoom above 0');
    if (this.#native?.runtime !== runtime) this.dispose();
    this.#native ??= new Handle(runtime, runtime.make('planner_new'), 'planner_free');
    const view = [centerX, centerY, zoom, width, height, parallax ? 1 : 0, milliseconds, this.#device.maxSide];
    const frame = structs.plannedFrame.read(runtime, runtime.make('planner_plan', this.#native.address, map.scene, ...view));
    const { buffer } = runtime.bytes(0, 0);
    for (const id of new Int32Array(buffer, frame.freed, frame.freedCount)) this.#free(id);

    const steps = structs.plannedStep.readList(runtime, frame.steps, frame.stepCount).map((step, index) => {
      const { meshId, imageId, imageWidth, imageHeight } = step;
      if (!this.#meshes.has(meshId))
        this.#meshes.set(meshId, this.#device.uploadMesh(runtime.bytes(step.instances, step.instanceCount * instanceLayout.size)));
      if (!this.#images.has(imageId))
        this.#images.set(imageId, this.#device.uploadImage(runtime.bytes(step.pixels, 4 * imageWidth * imageHeight), imageWidth, imageHeight));
      return {
        uniforms: new Float32Array(buffer, frame.steps + index * structs.plannedStep.size, structs.uniformCount),
        mesh: this.#meshes.get(meshId)!,
        image: this.#images.get(imageId)!,
        first: step.first,
        count: step.count,
        blending: blendings[step.blending],
        isPlain: step.isPlain !== 0,
        backdrop: step.width > 0 && step.height > 0 ? step : undefined,
      };
    });
    return { steps, frames: new Int32Array(buffer, frame.frames, 4 * frame.frameCount) };
  }

  dispose(): void {
    for (const id of [...this.#meshes.keys(), ...this.#images.keys()]) this.#free(id);
    this.#native?.dispose();
    this.#native = undefined;
  }

  #free(id: number): void {
    if (this.#meshes.has(id)) this.#device.freeMesh(this.#meshes.get(id)!);
    if (this.#images.has(id)) this.#device.freeImage(this.#images.get(id)!);
    this.#meshes.delete(id);
    this.#images.delete(id);
  }
}
