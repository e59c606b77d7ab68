/** Transposing comes before the other flips, as in Tiled. */
export interface Tile {
  /** Within its tileset. */
  id: number;
  /** An index into the map's tilesets. */
  tileset: number;
  flipX: boolean;
  flipY: boolean;
  transpose: boolean;
  hexTurn: boolean;
}

/** The number that a map's cells hold. */
export function packTile({ id, tileset = 0, hexTurn, flipX, flipY, transpose }: Partial<Tile> & { id: number }): number {
  if (!(Number.isInteger(id) && id >= 0 && id < 0xfffff && tileset === (tileset & 0xff)))
    throw new RangeError(`there can be no tile ${id} of tileset ${tileset}`);
  const flips = [hexTurn, flipX, flipY, transpose].reduce((bits, flip, place) => bits | (flip ? 1 << (28 + place) : 0), 0);
  return ((id + 1) | (tileset << 20) | flips) >>> 0;
}

/** Undefined for an empty cell. */
export function unpackTile(tile: number): Tile | undefined {
  if ((tile & 0xfffff) === 0) return undefined;
  const [hexTurn, flipX, flipY, transpose] = [28, 29, 30, 31].map((bit) => ((tile >>> bit) & 1) !== 0);
  return { id: (tile & 0xfffff) - 1, tileset: (tile >>> 20) & 0xff, flipX, flipY, transpose, hexTurn };
}
