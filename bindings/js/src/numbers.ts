// WebAssembly would silently wrap or round whatever it is given.

/** From 0 to 2^64 - 1. */
export type Seed = number | bigint;

/** One number for a square. */
export type Size = number | [width: number, height: number];

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** @internal */
export const describe = (value: unknown): string => (typeof value === 'string' ? `the text ${JSON.stringify(value)}` : String(value));

/** @internal Without a seed, a random one below 2^32. */
export function toSeed(seed: Seed = Math.floor(Math.random() * 2 ** 32)): bigint {
  const isWhole = typeof seed === 'bigint' || Number.isSafeInteger(seed);
  if (isWhole && seed >= 0 && seed < 2n ** 64n) return BigInt(seed);
  throw new RangeError(`a seed is a whole number from 0 to 2^64 - 1, or a bigint past 2^53, not ${describe(seed)}`);
}

/** @internal */
export function toInt(value: number, name: string): number {
  if (Number.isInteger(value) && value === (value | 0)) return value;
  throw new RangeError(`${name} must be a whole number of 32 bits, not ${describe(value)}`);
}

/** @internal */
export function sides(size: Size): number[] {
  if (typeof size !== 'number' && !Array.isArray(size)) throw new TypeError('a size is a number, or [width, height]');
  return (Array.isArray(size) ? [size[0], size[1]] : [size, size]).map((side) => toInt(side, 'a size'));
}
