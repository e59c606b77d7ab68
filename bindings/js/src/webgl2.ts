import { TileloomError } from './errors.js';
import { type Camera, instanceLayout, Planner, type Step } from './frames.js';
import type { TileMap } from './map.js';
import type { Rect } from './numbers.js';
import { fragment, vertex } from './shaders.js';

export type { Camera };

const units = { image: 0, frames: 1, backdrop: 2 };
const framesARow = 1024;

interface Program {
  program: WebGLProgram;
  call: WebGLUniformLocation | null;
}

function link(gl: WebGL2RenderingContext, isPlain: boolean): Program {
  const program = gl.createProgram();
  for (const [kind, body] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const) {
    const shader = gl.createShader(kind);
    if (!shader) throw new TileloomError('io', 'the WebGL context is lost');
    gl.shaderSource(shader, `#version 300 es\n#define PLAIN ${isPlain}\n${body}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const cause = gl.isContextLost() ? 'the WebGL context is lost' : `the driver refused the shaders: ${gl.getProgramInfoLog(program)}`;
    throw new TileloomError('io', cause);
  }
  gl.useProgram(program);
  for (const [name, unit] of Object.entries(units)) gl.uniform1i(gl.getUniformLocation(program, name), unit);
  return { program, call: gl.getUniformLocation(program, 'call') };
}

/** Draws maps into a context that the game owns. After that is lost and restored, make another. */
export class WebGL2Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #plain: Program;
  readonly #general: Program;
  readonly #layout: WebGLVertexArrayObject;
  readonly #frames: WebGLTexture;
  readonly #backdrop: WebGLTexture;
  readonly #backdropTarget: WebGLFramebuffer;
  readonly #planner: Planner<WebGLBuffer, WebGLTexture>;
  // Asking about one waits for the GPU's process, so it is done once.
  readonly #checkedTargets = new WeakSet<WebGLFramebuffer>();
  #backdropShape = '';

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#plain = link(gl, true);
    this.#general = link(gl, false);
    this.#frames = this.#newTexture();
    this.#backdrop = this.#newTexture();
    this.#backdropTarget = gl.createFramebuffer();
    this.#layout = gl.createVertexArray();
    gl.bindVertexArray(this.#layout);
    for (let attribute = 0; attribute < 4; attribute++) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.bindVertexArray(null);
    this.#planner = new Planner({
      maxSide: gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
      uploadMesh: (instances) => {
        const buffer = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STATIC_DRAW);
        return buffer;
      },
      uploadImage: (pixels, width, height) => {
        const texture = this.#newTexture();
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return texture;
      },
      freeMesh: (buffer) => gl.deleteBuffer(buffer),
      freeImage: (texture) => gl.deleteTexture(texture),
    });
  }

  /** Lays the map over the viewport of the bound framebuffer, in premultiplied alpha. */
  draw(map: TileMap, camera: Camera): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const [x, y, width, height] = gl.getParameter(gl.VIEWPORT) as Int32Array;
    this.#checkTarget();
    this.#setState();
    const { steps, frames } = this.#planner.plan(map, camera, width, height);
    if (steps.some((step) => step.backdrop)) this.#fitBackdrop(x + width, y + height);
    this.#sendFrames(frames);
    for (const step of steps) {
      if (step.backdrop) this.#copyBackdrop(step.backdrop, { x, y, width, height });
      this.#drawStep(step);
    }
    gl.blendEquation(gl.FUNC_ADD);
    gl.bindVertexArray(null);
  }

  dispose(): void {
    this.#planner.dispose();
    for (const { program } of [this.#plain, this.#general]) this.#gl.deleteProgram(program);
    for (const texture of [this.#frames, this.#backdrop]) this.#gl.deleteTexture(texture);
    this.#gl.deleteFramebuffer(this.#backdropTarget);
    this.#gl.deleteVertexArray(this.#layout);
  }

  #newTexture(): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    return texture;
  }

  #bind(unit: number, texture: WebGLTexture | null): void {
    this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
  }

  #checkTarget(): void {
    const gl = this.#gl;
    const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    if (!target || this.#checkedTargets.has(target)) return;
    if (gl.getFramebufferAttachmentParameter(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) === gl.SRGB)
      throw new TileloomError('invalid-input', 'an sRGB target would wash the colours out; use RGBA8');
    this.#checkedTargets.add(target);
  }

  #setState(): void {
    const gl = this.#gl;
    for (const test of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.DITHER, gl.RASTERIZER_DISCARD, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE])
      gl.disable(test);
    gl.enable(gl.BLEND);
    gl.bindVertexArray(this.#layout);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    for (const setting of [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL])
      gl.pixelStorei(setting, 0);
    for (const unit of Object.values(units)) gl.bindSampler(unit, null);
    this.#bind(units.backdrop, this.#backdrop);
    this.#bind(units.image, null);
  }

  #sendFrames(frames: Int32Array): void {
    const gl = this.#gl;
    const count = frames.length / 4;
    const [width, height] = [Math.min(count + 1, framesARow), Math.floor(count / framesARow) + 1];
    const padded = new Int32Array(4 * width * height);
    padded.set(frames);
    this.#bind(units.frames, this.#frames);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32I, width, height, 0, gl.RGBA_INTEGER, gl.INT, padded);
  }

  #fitBackdrop(right: number, top: number): void {
    const gl = this.#gl;
    const [red, alpha, samples] = [gl.RED_BITS, gl.ALPHA_BITS, gl.SAMPLES].map((name) => gl.getParameter(name) as number);
    if (samples > 0 && red !== 8 && gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING))
      throw new TileloomError('invalid-input', "a layer's blend mode cannot read this multisampled target; give it 8 bits a channel, or no multisampling");
    const [width, height] = [Math.max(right, 1), Math.max(top, 1)];
    const [stored, format] = alpha > 0 ? [gl.RGBA8, gl.RGBA] : [gl.RGB8, gl.RGB];
    if (this.#backdropShape === `${width} ${height} ${format}`) return;
    this.#backdropShape = `${width} ${height} ${format}`;
    this.#bind(units.backdrop, this.#backdrop);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, width, height, 0, format, gl.UNSIGNED_BYTE, null);
  }

  #copyBackdrop(area: Rect, viewport: Rect): void {
    const gl = this.#gl;
    // A viewport may start outside the target, and a copy may not.
    const [right, top] = [viewport.x + area.x + area.width, viewport.y + viewport.height - area.y];
    const [x, y] = [Math.max(right - area.width, 0), Math.max(top - area.height, 0)];
    if (right <= x || top <= y) return;
    const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    if (!target) {
      this.#bind(units.backdrop, this.#backdrop);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, right - x, top - y);
      return;
    }
    // Only a blit reads a framebuffer of floats, or a multisampled one.
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#backdropTarget);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#backdrop, 0);
    gl.blitFramebuffer(x, y, right, top, x, y, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
  }

  #drawStep({ uniforms, mesh, image, first, count, blending, isPlain }: Step<WebGLBuffer, WebGLTexture>): void {
    const gl = this.#gl;
    this.#bind(units.image, image);
    // WebGL cannot start from another instance than the first, so the pointers move.
    const { size, corner, sides, source, animation } = instanceLayout;
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, size, first * size + corner);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, size, first * size + sides);
    gl.vertexAttribIPointer(2, 4, gl.INT, size, first * size + source);
    gl.vertexAttribIPointer(3, 1, gl.UNSIGNED_INT, size, first * size + animation);
    gl.blendEquation(blending === 'ceiling' ? gl.MIN : gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, blending === 'over' ? gl.ONE_MINUS_SRC_ALPHA : gl.ONE);
    const { program, call } = isPlain ? this.#plain : this.#general;
    gl.useProgram(program);
    gl.uniform4fv(call, uniforms);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }
}
