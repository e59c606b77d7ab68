// Measures the program beside Tiled's.
import { statSync, writeFileSync } from 'node:fs';

import { inScratchFolder, program, wallSeconds } from './measure.js';
import { fromRoot } from './sets.js';
import { figure, median, rounds, row, startTable } from './table.js';

/**
 * Random tiles of the coast's sheet; `shares` says how full each layer is.
 * @type {(side: number, shares: number[]) => string}
 */
function randomTmx(side, shares) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const layers = shares.map((share, index) => {
    const gid = () => (random() < share ? 1 + Math.floor(random() * 24) : 0);
    const csv = rounds(side, () => rounds(side, gid).join(',')).join(',\n');
    return `<layer id="${index + 1}" name="layer${index}" width="${side}" height="${side}"><data encoding="csv">\n${csv}\n</data></layer>`;
  });
  const grid = 'tilewidth="16" tileheight="16"';
  return `<map version="1.8" orientation="orthogonal" width="${side}" height="${side}" ${grid}>
<tileset firstgid="1" name="coast" ${grid}><image source="${fromRoot('examples/coast/tiles.png')}"/></tileset>
${layers.join('\n')}\n</map>\n`;
}

export function tiled() {
  startTable('The whole process, beside Tiled', ['work', 'Tileloom, s', 'Tiled, s', 'ratio', 'size of the file']);
  inScratchFolder((folder) => {
    writeFileSync(`${folder}/small.tmx`, randomTmx(256, [1, 0.3, 0.1]));
    writeFileSync(`${folder}/large.tmx`, randomTmx(2048, [1]));
    const rasterize = 'tmxrasterizer --no-smoothing small.tmx theirs.png';
    for (const [work, ours, theirs, extension] of [
      ['`render`, 256², three layers', 'render small.tmx -o ours.png', rasterize, 'png'],
      ['the same on one thread', 'render small.tmx -o ours.png --threads 1', rasterize, 'png'],
      ['`convert`, 2048² CSV to TMJ', 'convert large.tmx ours.tmj', 'tiled --export-map json large.tmx theirs.tmj', 'tmj'],
    ]) {
      const [theirProgram, ...theirArguments] = theirs.split(' ');
      const commands = [[program, ...ours.split(' ')], [fromRoot(`build/tiled/bin/${theirProgram}`), ...theirArguments]];
      const times = rounds(5, () => commands.map((command) => wallSeconds(command, folder)));
      const [ourTime, theirTime] = [0, 1].map((column) => median(times.map((pair) => pair[column])));
      const [ourSize, theirSize] = ['ours', 'theirs'].map((name) => statSync(`${folder}/${name}.${extension}`).size);
      row([work, figure(ourTime), figure(theirTime), `${figure(theirTime / ourTime)}×`, `${(ourSize / theirSize).toFixed(2)}×`]);
    }
  });
}
