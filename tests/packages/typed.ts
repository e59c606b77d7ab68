// Compiled against the packed declarations, and run.
import { GeneratorWorker, type Level } from 'tileloom';
import WFC from 'tileloom/blazin';
import { WebGL2Renderer } from 'tileloom/webgl2';

const definition = { tiles: [{ type: 'grass', edges: ['A', 'A', 'A', 'A'] }] };
const rows: number[][] = new WFC<number[][]>(definition).collapse(3);
const level: Level = await new GeneratorWorker().generate('a.json', { files: { 'a.json': JSON.stringify(definition) }, size: 3 });
if (String(rows) !== String(level.layers[0].cells) || !WebGL2Renderer) throw new Error('the entries disagree');

const solver: WFC<number[][]> = WFC<number[][]>({ ...definition, post: { smallRooms: false } });
const { collapse } = solver;
if (String(collapse(3)) !== String(rows)) throw new Error('a call without new disagrees');

// @ts-expect-error A seed is no text.
void (() => new WFC(definition, 'seven'));
