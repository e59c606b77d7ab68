// The structures of tileloom.h and native/frames.cpp, member by member.

const sizes = { i32: 4, u32: 4, f64: 8, i64: 8, u64: 8, text: 4 };
type Kind = keyof typeof sizes;
type Layout = Record<string, Kind>;
type Value<L extends Layout> = { [Name in keyof L]: L[Name] extends 'text' ? string : L[Name] extends 'u64' ? bigint : number };

export interface Memory {
  readonly view: DataView;
  text(address: number): string;
}

export class Struct<L extends Layout> {
  readonly size: number;
  readonly #members: [string, Kind, number][] = [];

  /** The members start `offset` bytes in. */
  constructor(layout: L, offset = 0) {
    const aligned = (step: number): number => Math.ceil(offset / step) * step;
    for (const [name, kind] of Object.entries(layout)) {
      this.#members.push([name, kind, aligned(sizes[kind])]);
      offset = aligned(sizes[kind]) + sizes[kind];
    }
    this.size = aligned(Math.max(...Object.values(layout).map((kind) => sizes[kind])));
  }

  read(memory: Memory, address: number): Value<L> {
    const { view } = memory;
    const value: Record<string, string | number | bigint> = {};
    for (const [name, kind, offset] of this.#members) {
      const at = address + offset;
      if (kind === 'f64') value[name] = view.getFloat64(at, true);
      else if (kind === 'i64') value[name] = Number(view.getBigInt64(at, true));
      else if (kind === 'u64') value[name] = view.getBigUint64(at, true);
      else if (kind === 'u32') value[name] = view.getUint32(at, true);
      else if (kind === 'i32') value[name] = view.getInt32(at, true);
      else value[name] = memory.text(view.getUint32(at, true));
    }
    return value as Value<L>;
  }

  /** The bytes of an array of them. `copy` gives the address of a text within the module. */
  pack(values: Value<L>[], copy: (text: string) => number): DataView {
    const view = new DataView(new ArrayBuffer(values.length * this.size));
    values.forEach((value: Record<string, string | number | bigint>, index) => {
      for (const [name, kind, offset] of this.#members) {
        const at = index * this.size + offset;
        if (kind === 'f64') view.setFloat64(at, Number(value[name]), true);
        else if (kind === 'i64') view.setBigInt64(at, BigInt(value[name]), true);
        else view.setUint32(at, kind === 'text' ? copy(String(value[name])) : Number(value[name]), true);
      }
    });
    return view;
  }

  readList(memory: Memory, address: number, count: number): Value<L>[] {
    return Array.from({ length: count }, (_, index) => this.read(memory, address + index * this.size));
  }
}

const rectMembers = { x: 'i32', y: 'i32', width: 'i32', height: 'i32' } as const;

export const rect = new Struct(rectMembers);
export const pointer = new Struct({ address: 'u32' });
export const name = new Struct({ text: 'text' });
const findingMembers = { file: 'text', message: 'text', hint: 'text', line: 'i32', column: 'i32', isError: 'i32' } as const;
export const finding = new Struct(findingMembers);
export const step = new Struct({ count: 'i64', name: 'text', file: 'text', changes: 'text', line: 'i32', column: 'i32' });
export const failure = new Struct({ seed: 'u64', ...findingMembers, code: 'i32' });
export const sweepInfo = new Struct({ failures: 'u32', failureCount: 'i32', retried: 'i32', mostRetries: 'i32' });
export const parameter = new Struct({ name: 'text', value: 'text' });
export const rulesInfo = new Struct({
  summary: 'text', parameters: 'u32', steps: 'u32', fieldNames: 'u32',
  parameterCount: 'i32', stepCount: 'i32', fieldCount: 'i32', width: 'i32', height: 'i32',
});
export const levelInfo = new Struct({
  layerNames: 'u32', tileNames: 'u32', ...rectMembers, layerCount: 'i32', tileCount: 'i32', hasWalkable: 'i32',
});
export const layer = new Struct({
  opacity: 'f64', offsetX: 'f64', offsetY: 'f64', name: 'text', kind: 'i32', visible: 'i32',
});
export const tileset = new Struct({
  name: 'text', image: 'text', pixels: 'u32', imageWidth: 'i32', imageHeight: 'i32',
  tileWidth: 'i32', tileHeight: 'i32', margin: 'i32', spacing: 'i32', columns: 'i32', tileCount: 'i32',
});
export const mapInfo = new Struct({
  layers: 'u32', tilesets: 'u32', grid: 'text', layerCount: 'i32', tilesetCount: 'i32',
  width: 'i32', height: 'i32', cellWidth: 'i32', cellHeight: 'i32', infinite: 'i32',
});
export const property = new Struct({ integer: 'i64', number: 'f64', name: 'text', text: 'text', kind: 'i32' });
export const object = new Struct({
  x: 'f64', y: 'f64', width: 'f64', height: 'f64', rotation: 'f64',
  id: 'text', name: 'text', className: 'text', properties: 'u32', points: 'u32',
  propertyCount: 'i32', pointCount: 'i32', shape: 'i32', layer: 'i32', tile: 'u32', tileIndex: 'i32', oneWay: 'i32',
});
export const changes = new Struct({
  loaded: 'u32', unloaded: 'u32', failures: 'u32',
  loadedCount: 'i32', unloadedCount: 'i32', failureCount: 'i32', missing: 'i32',
});

export const uniformCount = 20;
export const plannedStep = new Struct(
  {
    meshId: 'i32', instances: 'u32', instanceCount: 'u32',
    imageId: 'i32', pixels: 'u32', imageWidth: 'i32', imageHeight: 'i32',
    first: 'u32', count: 'u32', blending: 'i32', isPlain: 'i32', ...rectMembers,
  },
  4 * uniformCount,
);
export const plannedFrame = new Struct({
  steps: 'u32', stepCount: 'u32', frames: 'u32', frameCount: 'u32', freed: 'u32', freedCount: 'u32',
});
