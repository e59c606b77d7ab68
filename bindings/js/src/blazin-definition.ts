// Turns a live definition into the JSON that the solver reads. As BlazinWFC does, it reads only the
// members that it knows, by name. So getters, classes and a game's own data, even circular, are fine.

/** Text that spells a number counts as that number. */
type Numeric = number | string;
type Sides<T> = Partial<Record<(typeof sides)[number], T>>;

export interface TileDefinition {
  /** Up, right, down and left, each read clockwise. */
  edges: readonly string[] | string;
  type?: unknown;
  weight?: Numeric;
  layer?: Numeric;
  exceptions?: Sides<readonly unknown[] | string>;
  [more: string]: unknown;
}

export interface Definition {
  options?: { collapseType?: string; [more: string]: unknown };
  tiles: readonly TileDefinition[];
  layers?: Record<number, { fillTile?: number | null }>;
  post?: object | false;
  [more: string]: unknown;
}

const sides = ['up', 'right', 'down', 'left'] as const;
const mostLayers = 64;
const lastSheetIndex = 65_535;

const isObject = (value: unknown): value is Record<string, unknown> => Object(value) === value;
const isList = (value: unknown): value is ArrayLike<unknown> => isObject(value) && typeof value.length === 'number';

/** Where a plain value belongs, the reader needs only to see that it is none. */
function plain(value: unknown): unknown {
  const primitive = isObject(value) ? value.valueOf?.() : value;
  if (typeof primitive === 'bigint') return Number(primitive);
  return isObject(primitive) ? {} : primitive;
}

function pick(holder: unknown, keys: readonly string[]): Record<string, unknown> | undefined {
  return isObject(holder) ? Object.fromEntries(keys.map((key) => [key, plain(holder[key])])) : undefined;
}

/** BlazinWFC compares types by identity, so they may be symbols, objects or missing. */
class TypeNames {
  readonly #banned = new Map<unknown, string>();
  readonly #words: Set<string>;

  constructor(tiles: unknown[]) {
    this.#words = new Set(tiles.map((tile) => isObject(tile) && tile.type).filter((type) => typeof type === 'string'));
  }

  /** Call it after `bans` for all tiles. A type that is never banned needs no name. */
  of(type: unknown): unknown {
    return typeof type === 'string' || typeof type === 'number' ? type : this.#banned.get(type);
  }

  bans(listed: unknown): unknown {
    // BlazinWFC's `includes` finds the types within a text such as 'lava, pit'.
    if (typeof listed === 'string' && !this.#words.has(listed)) return [...this.#words].filter((word) => listed.includes(word));
    if (!isList(listed) && !(listed instanceof Set)) return plain(listed);
    return Array.from(listed, (type) => {
      if (this.of(type) === undefined) this.#banned.set(type, `unnamed type ${this.#banned.size + 1}`);
      return this.of(type);
    });
  }
}

function tilesOf(list: unknown, layered: boolean): unknown {
  if (!isList(list)) return plain(list);
  const tiles = Array.from(list);
  const types = new TypeNames(tiles);
  const bans = tiles.map((tile) => {
    const exceptions = isObject(tile) ? tile.exceptions : undefined;
    return isObject(exceptions) ? Object.fromEntries(sides.map((side) => [side, types.bans(exceptions[side])])) : undefined;
  });
  return tiles.map((tile, index) => {
    if (!isObject(tile)) return plain(tile);
    const { edges } = tile;
    return {
      edges: isList(edges) || typeof edges === 'string' ? Array.from(edges, plain).slice(0, sides.length) : plain(edges),
      type: types.of(tile.type),
      exceptions: bans[index],
      ...pick(tile, ['weight', 'name', 'symmetry', ...(layered ? ['layer'] : [])]),
    };
  });
}

/** @internal A `fillTile` that is no cell of a sheet, such as -1, is only what empty cells hold. */
export function fillTileOf(definition: Definition, layer: number): { index?: number; blank: number | null } {
  const fill = definition.layers?.[layer]?.fillTile ?? null;
  return fill !== null && Number.isInteger(fill) && fill >= 0 && fill <= lastSheetIndex ? { index: fill, blank: null } : { blank: fill };
}

function layersOf(definition: Definition): unknown {
  const layers: Record<number, unknown> = {};
  for (let layer = 0; layer < mostLayers; layer++) {
    if (definition.layers?.[layer] !== undefined) layers[layer] = { fillTile: fillTileOf(definition, layer).index };
  }
  return layers;
}

/** @internal */
export function toJson(definition: Definition): string {
  const { options, post } = definition;
  const layered = options?.collapseType === 'layers';
  const start = options?.startCell;
  const copy = {
    options: {
      ...pick(options, ['collapseType', 'baseWeight', 'wrap', ...(layered ? ['numLayers'] : [])]),
      startCell: isObject(start) ? { ...pick(start, ['cell', 'index']), cellCoords: pick(start.cellCoords, ['x', 'y']) } : undefined,
    },
    tiles: tilesOf(definition.tiles, layered),
    layers: layered ? layersOf(definition) : undefined,
    post: { smallRooms: pick(isObject(post) ? post.smallRooms : undefined, ['handler', 'floorIndex', 'fillIndex', 'alphaIndex']) },
  };
  return JSON.stringify(copy, null, 1);
}
