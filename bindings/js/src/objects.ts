import type { Rect } from './numbers.js';
import { refuseOthers } from './options.js';
import type { Runtime } from './runtime.js';
import * as structs from './structs.js';

const shapes = ['rectangle', 'ellipse', 'capsule', 'point', 'polygon', 'polyline', 'tile', 'text'] as const;

/** Lists and classes are flattened, with names such as `loot.0.count`. */
export type Properties = Record<string, null | boolean | number | string>;

/** In logical pixels, which on an isometric map run along its cells. It is turned clockwise about its top left corner. */
export interface MapObject extends Rect {
  id: string;
  name: string;
  class: string;
  shape: (typeof shapes)[number];
  /** In degrees. */
  rotation: number;
  /** Of a polygon or a polyline, as x, y, x, y, from the object's own x and y. */
  points: Float64Array;
  /** An index into the map's layers, or -1 for collision. */
  layer: number;
  /** As `TileMap.tile` gives them. */
  tile: number;
  /** Collision that is solid only from above. */
  oneWay: boolean;
  properties: Properties;
}

/** As in the plain grid. It stands at `x` and `y` in cells. */
export interface Entity {
  id: string;
  class: string;
  x: number;
  y: number;
  /** An index into the level's `tiles`. */
  tile?: number;
  properties: Properties;
}

/** For `World.putEntity`. By default its shape is a tile if it has one, a rectangle if it has a size, and else a point. */
export type NewEntity = Pick<MapObject, 'x' | 'y'> & Partial<Omit<MapObject, 'points'>> & { points?: ArrayLike<number> };

type Copy = (value: string | ArrayBufferView) => number;
type NativeProperty = ReturnType<typeof structs.property.read>;
type NativeObject = ReturnType<typeof structs.object.read>;

function takeAll<T>(runtime: Runtime, handle: number, convert: (object: NativeObject, properties: Properties) => T): T[] {
  return runtime.using(handle, 'tileloom_objects_free', () =>
    structs.object.readList(runtime, ...runtime.list('tileloom_objects_list', handle)).map((object) => {
      const properties = structs.property
        .readList(runtime, object.properties, object.propertyCount)
        .map(({ name, kind, integer, number, text }) => [name, [null, integer !== 0, integer, number, text][kind]]);
      return convert(object, Object.fromEntries(properties) as Properties);
    }),
  );
}

/** @internal Frees the handle. */
export const takeObjects = (runtime: Runtime, handle: number): MapObject[] =>
  takeAll(runtime, handle, ({ id, name, x, y, width, height, rotation, layer, tile, ...object }, properties) => ({
    id,
    name,
    class: object.className,
    shape: shapes[object.shape],
    x,
    y,
    width,
    height,
    rotation,
    points: new Float64Array(runtime.bytes(object.points, 16 * object.pointCount).slice().buffer),
    layer,
    tile,
    oneWay: object.oneWay !== 0,
    properties,
  }));

/** @internal Frees the handle. */
export const takeEntities = (runtime: Runtime, handle: number): Entity[] =>
  takeAll(runtime, handle, ({ id, className, x, y, tileIndex }, properties) => ({
    id,
    class: className,
    x,
    y,
    ...(tileIndex >= 0 && { tile: tileIndex }),
    properties,
  }));

const propertyKinds = { nothing: 0, boolean: 1, integer: 2, number: 3, text: 4 };

function toNativeProperty([name, value]: [string, unknown]): NativeProperty {
  const blank = { name, integer: 0, number: 0, text: '' };
  if (value === null) return { ...blank, kind: propertyKinds.nothing };
  if (typeof value === 'boolean') return { ...blank, kind: propertyKinds.boolean, integer: Number(value) };
  if (typeof value === 'string') return { ...blank, kind: propertyKinds.text, text: value };
  if (typeof value !== 'number')
    throw new TypeError(`the property "${name}" must be null, a boolean, a number or text; JSON.stringify makes text of it`);
  return Number.isSafeInteger(value)
    ? { ...blank, kind: propertyKinds.integer, integer: value }
    : { ...blank, kind: propertyKinds.number, number: value };
}

/** @internal As an array of `tileloom_property`. */
export const packProperties = (properties: Properties, copy: Copy): DataView =>
  structs.property.pack(Object.entries(properties).map(toNativeProperty), copy);

/** @internal As a `tileloom_object`. */
export function packEntity(entity: NewEntity, copy: Copy): DataView {
  const { id = '', name = '', class: className = '', x, y, width = 0, height = 0, rotation = 0, tile = 0, ...rest } = entity;
  const usualShape = tile ? 'tile' : width || height ? 'rectangle' : 'point';
  const { shape = usualShape, points = [], properties = {}, layer = -1, oneWay = false, ...others } = rest;
  refuseOthers(others);
  const lists = {
    properties: copy(packProperties(properties, copy)),
    propertyCount: Object.keys(properties).length,
    points: copy(Float64Array.from(points)),
    pointCount: Math.floor(points.length / 2),
  };
  const kinds = { shape: shapes.indexOf(shape), layer, tile, tileIndex: -1, oneWay: Number(oneWay) };
  return structs.object.pack([{ x, y, width, height, rotation, id, name, className, ...lists, ...kinds }], copy);
}
