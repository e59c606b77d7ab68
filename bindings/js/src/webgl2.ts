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
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new TileloomError('io', `the driver refused the shaders: ${gl.getProgramInfoLog(program)}`);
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
  readonly #planner: Planner<WebGLBuffer, WebGLTexture>;
  #backdropShape = '';

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#plain = link(gl, true);
    this.#general = link(gl, false);
    this.#frames = this.#newTexture();
    this.#backdrop = this.#newTexture();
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
    this.#setState();
    const { steps, frames } = this.#planner.plan(map, camera, width, height);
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

  #setState(): void {
    const gl = this.#gl;
    for (const test of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.DITHER]) gl.disable(test);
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

  #copyBackdrop(area: Rect, viewport: Rect): void {
    const gl = this.#gl;
    const [width, height] = [viewport.x + viewport.width, viewport.y + viewport.height];
    const format = (gl.getParameter(gl.ALPHA_BITS) as number) > 0 ? gl.RGBA : gl.RGB;
    this.#bind(units.backdrop, this.#backdrop);
    if (this.#backdropShape !== `${width} ${height} ${format}`) {
      this.#backdropShape = `${width} ${height} ${format}`;
      gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, null);
    }
    const [x, y] = [viewport.x + area.x, height - area.y - area.height];
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, area.width, area.height);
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
