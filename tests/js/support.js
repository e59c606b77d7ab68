import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const dungeon = fromRoot('examples/dungeon/recipe.yaml');

export const cave = `tileloom: 1
size: 12x8
tilesets: {colors: {rock: "#303040", floor: "#c8b890"}}
steps:
  - {set: walkable, where: border > 0 and chance(0.8)}
  - {pick: start, where: walkable}
  - {paint: ground, tile: {floor: walkable, rock: not walkable}}
`;
