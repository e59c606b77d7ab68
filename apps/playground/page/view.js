// The canvas: it draws a map or streams a world, and pans and zooms.
import { WebGL2Renderer } from 'tileloom/webgl2';

/**
 * @typedef {{ x: number, y: number, zoom: number }} Camera The zoom is in CSS pixels.
 * @typedef {import('tileloom').Rect} Rect
 * @typedef {{ map: import('tileloom').TileMap, world?: import('tileloom').World }} Shown
 */

const widestWorld = 400; // In cells. Zooming out further would ask for more chunks than a frame can make.
const restingFrame = 100; // Milliseconds. With nothing moving, animations need no more.
const farthest = 2 ** 30;
const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) => Math.min(Math.max(value, low), high);

export class View {
  /** @type {Camera} */
  camera = { x: 0, y: 0, zoom: 1 };
  #canvas;
  #gl;
  #renderer;
  #onFailure;
  #drawn = { view: '', until: 0 };
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} onFailure
   */
  constructor(canvas, onFailure) {
    const gl = canvas.getContext('webgl2', { antialias: false });
    if (!gl) throw new Error('this browser has no WebGL2, which the playground draws with');
    this.#canvas = canvas;
    this.#gl = gl;
    this.#renderer = new WebGL2Renderer(gl);
    this.#onFailure = onFailure;
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => (this.#renderer = new WebGL2Renderer(gl)));
    this.#listen();
    requestAnimationFrame((time) => this.#frame(time));
  }

  /**
   * Frees what was shown before. Without a camera, it shows the whole map, or a world's origin.
   * @param {Shown} shown
   * @param {Camera} [camera]
   */
  show(shown, camera) {
    (this.#shown?.world ?? this.#shown?.map)?.dispose();
    this.#shown = shown;
    this.#drawn.view = '';
    const { map, world } = shown;
    const isDiamond = map.grid === 'isometric';
    const [columns, rows] = isDiamond ? Array(2).fill((map.width + map.height) / 2) : [map.width, map.height];
    const [width, height] = [columns * map.cellWidth, rows * map.cellHeight];
    const fit = Math.min(this.#canvas.clientWidth / width, this.#canvas.clientHeight / height);
    const whole = { x: width / 2, y: height / 2, zoom: fit < 1 ? fit : Math.floor(fit) };
    this.#moveTo(camera ?? (world ? { x: 0, y: 0, zoom: 1 } : whole));
  }

  /** The cells of a world that are in sight. */
  get region() {
    if (!this.#shown?.world) return undefined;
    const { cellWidth, cellHeight } = this.#shown.map;
    const { x, y, width, height } = this.#pixels;
    return { x: Math.round(x / cellWidth), y: Math.round(y / cellHeight), width: Math.ceil(width / cellWidth), height: Math.ceil(height / cellHeight) };
  }

  /** @returns {Rect} */
  get #pixels() {
    const { x, y, zoom } = this.camera;
    const [width, height] = [this.#canvas.clientWidth / zoom, this.#canvas.clientHeight / zoom];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    const side = Math.max(this.#canvas.clientWidth, this.#canvas.clientHeight);
    return clamp(zoom, this.#shown?.world ? side / widestWorld / this.#shown.map.cellWidth : 1 / 64, 16);
  }

  /** @param {Camera} camera */
  #moveTo({ x, y, zoom }) {
    this.camera = { x: clamp(x, -farthest, farthest), y: clamp(y, -farthest, farthest), zoom: this.#allowed(zoom) };
  }

  /** @type {(right: number, down: number) => void} */
  #pan = (right, down) => {
    const { x, y, zoom } = this.camera;
    this.#moveTo({ x: x + right / zoom, y: y + down / zoom, zoom });
  };

  /** @type {(factor: number, about?: MouseEvent) => void} */
  #zoom = (factor, about) => {
    const right = about ? about.offsetX - this.#canvas.clientWidth / 2 : 0;
    const down = about ? about.offsetY - this.#canvas.clientHeight / 2 : 0;
    this.#pan(right, down);
    this.camera.zoom = this.#allowed(this.camera.zoom * factor);
    this.#pan(-right, -down);
  };

  #listen() {
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointermove = (event) => {
      const before = this.#pointers.get(event.pointerId);
      if (!before) return;
      const other = [...this.#pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
      const apart = (/** @type {PointerEvent} */ { x, y }) => Math.hypot(x - (other?.x ?? 0), y - (other?.y ?? 0)) || 1;
      if (other) this.#zoom(apart(event) / apart(before), other);
      else this.#pan(before.x - event.x, before.y - event.y);
      this.#pointers.set(event.pointerId, event);
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(2 ** (-event.deltaY / 400), event);
    };
    canvas.onkeydown = ({ key }) => {
      const along = (/** @type {string} */ less, /** @type {string} */ more) => Number(key === more) - Number(key === less);
      this.#pan(48 * along('ArrowLeft', 'ArrowRight'), 48 * along('ArrowUp', 'ArrowDown'));
      this.#zoom(Math.SQRT2 ** along('-', '+'));
    };
  }

  /** @param {number} milliseconds */
  #frame(milliseconds) {
    requestAnimationFrame((time) => this.#frame(time));
    const [canvas, gl] = [this.#canvas, this.#gl];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    const view = JSON.stringify([this.camera, width, height]);
    if (view === this.#drawn.view && milliseconds < this.#drawn.until && canvas.ariaBusy !== 'true') return;
    this.#drawn = { view, until: milliseconds + restingFrame };
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!this.#shown || width * height === 0) return;
    try {
      const changes = this.#shown.world?.update(this.#pixels);
      if (changes?.failures.length) throw new Error(changes.failures[0].message);
      canvas.ariaBusy = String(Boolean(changes?.missing));
      const { x, y, zoom } = this.camera;
      this.#renderer.draw(this.#shown.map, { centerX: x, centerY: y, zoom: zoom * devicePixelRatio, milliseconds });
    } catch (error) {
      (this.#shown.world ?? this.#shown.map).dispose();
      this.#shown = undefined;
      this.#onFailure(error);
    }
  }
}
