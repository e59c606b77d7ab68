import { check, generate, merge, sweep } from './commands.js';
import { TileloomError } from './errors.js';
import { node, resolvePathsFrom } from './host.js';
import { importSheet, learn } from './learning.js';
import type { Message, Request } from './worker.js';

type Send = (message: Message, moved: ArrayBuffer[]) => void;

const commands = { generate, check, sweep, learn, importSheet, merge };

/** Each belongs to one array of the result, so it can be moved and need not be copied. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

async function answer({ command, locations, options, wantsProgress, base }: Request, send: Send): Promise<void> {
  try {
    resolvePathsFrom(base);
    const onProgress = (stage: string, done: number): void => send({ progress: [stage, done] }, []);
    const run = commands[command] as (...values: unknown[]) => Promise<unknown>;
    const result = await run(...locations, { ...options, ...(wantsProgress && { onProgress }) });
    send({ result }, buffersIn(result));
  } catch (error) {
    if (error instanceof TileloomError) send({ failure: { code: error.code, message: error.message, findings: error.findings } }, []);
    else send({ error: error as Error }, []);
  }
}

const port = node?.getBuiltinModule('worker_threads').parentPort;
if (port) port.on('message', (request: Request) => answer(request, (message, moved) => port.postMessage(message, moved)));
else onmessage = ({ data }: MessageEvent<Request>) => answer(data, (message, transfer) => postMessage(message, { transfer }));
