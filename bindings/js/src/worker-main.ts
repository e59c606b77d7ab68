import { TileloomError } from './errors.js';
import { node, resolvePathsFrom } from './host.js';
import { generate } from './rules.js';
import type { Reply, Request } from './worker.js';

type Send = (reply: Reply, moved: ArrayBuffer[]) => void;

async function answer({ location, options, base }: Request, send: Send): Promise<void> {
  try {
    resolvePathsFrom(base);
    const level = await generate(location, options);
    const arrays = [...level.layers.map(({ cells }) => cells), ...Object.values(level.files), level.walkable];
    send({ level }, arrays.flatMap((array) => array?.buffer ?? []));
  } catch (error) {
    if (error instanceof TileloomError) send({ failure: { code: error.code, message: error.message, findings: error.findings } }, []);
    else send({ error: error as Error }, []);
  }
}

const port = node?.getBuiltinModule('worker_threads').parentPort;
if (port) port.on('message', (request: Request) => answer(request, (reply, moved) => port.postMessage(reply, moved)));
else onmessage = ({ data }: MessageEvent<Request>) => answer(data, (reply, transfer) => postMessage(reply, { transfer }));
