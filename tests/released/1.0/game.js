// Written against 1.0. It prints game.txt, as game.cpp and game.c do.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';

import { generate, GeneratorWorker, Rules, TileloomError, TileMap } from 'tileloom';
import WFC from 'tileloom/blazin';

const checksum = (values) => values.reduce((sum, value) => (Math.imul(sum, 31) + value) >>> 0, 0);

const options = { seed: 7, size: [48, 36], parameters: { locks: 2 } };
const level = await generate('dungeon/recipe.yaml', options);
const [ground] = level.layers;
console.log(`level ${ground.name} ${checksum(ground.cells.map((cell) => cell + 1))} ${checksum(level.walkable)}`);
console.log(`entities ${level.entities.length} ${level.entities[0].id}`);
const worker = new GeneratorWorker();
assert.deepEqual((await worker.generate('dungeon/recipe.yaml', options)).layers, level.layers);
worker.dispose();

const crypt = await Rules.load('crypt/rules.js', { size: [24, 16] });
console.log(`rule file ${checksum(crypt.generateMap({ seed: 7 }).readTiles('layer0'))}`);

const error = await generate('language/faulty.yaml').catch((thrown) => thrown);
assert.ok(error instanceof TileloomError && error.code === 'invalid-input');
console.log(`fault at line ${error.findings[0].line}`);

const cave = await TileMap.load('dig/cave.tmx');
cave.autotile('rock', 'cave', { seed: 3 });
cave.dig('rock', 23, 12, 'cave');
cave.paint('rock', 10, 8, 'cave', 'rock');
for (const [path, bytes] of Object.entries(cave.save('dug.tmj'))) writeFileSync(path, bytes);
const map = await TileMap.load('dug.tmj');
console.log(`tiles ${checksum(map.readTiles('rock'))}`);
console.log(`objects ${map.objects().length}`);
console.log(`solids ${map.collision().length}`);
console.log(`outlines ${map.collision({ outlines: true }).length}`);
console.log(`pixels ${checksum(map.draw({ x: 320, y: 160, width: 96, height: 64 }).data)}`);

const world = (await Rules.load('endless/recipe.yaml')).openWorld({ seed: 7 });
console.log(`chunks ${world.update({ x: -64, y: -64, width: 128, height: 128 }).loaded.length}`);
console.log(`roads ${checksum(world.map.readTiles('roads', { x: -16, y: -16, width: 32, height: 32 }))}`);
world.dispose();

const tiles = ['AAAA', 'ABAB', 'BABA', 'BBBB'].map((edges) => ({ edges: [...edges] }));
assert.equal(new WFC({ tiles }, 7).collapse(4).join(' '), '0,0,2,0 0,0,2,0 1,1,3,1 1,1,3,1');
