import type { Rect } from './numbers.js';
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
