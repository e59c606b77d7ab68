import { TileloomError } from './errors.js';
import { node, toUrl } from './host.js';
import type { Level } from './level.js';
import { checkOptions } from './options.js';
import type { GenerateOptions } from './rules.js';

/** @internal */
export interface Request {
  location: string;
  options: GenerateOptions;
  /** The page's, from which a worker must resolve paths. */
  base?: string;
}
/** @internal An error's class and own properties do not survive the trip, so ours goes in parts. */
export type Reply = { level: Level } | { failure: Pick<TileloomError, 'code' | 'message' | 'findings'> } | { error: Error };

interface Thread {
  /** Rejects if the thread fails or is stopped. */
  ask(request: Request): Promise<Reply>;
  stop(reason: unknown): void;
}

function startThread(): Thread {
  let waiting: { resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;
  const fail = (cause: unknown): void =>
    waiting?.reject(new TileloomError('unexpected', `the worker stopped: ${String(cause)}`, [], { cause }));
  let worker: { postMessage(request: Request): void; terminate(): unknown; ref?(): void; unref?(): void };
  if (node) {
    const threads = node.getBuiltinModule('worker_threads');
    worker = new threads.Worker(new URL('./worker-main.js', import.meta.url), { execArgv: [] })
      .on('message', (reply: Reply) => waiting?.resolve(reply))
      .on('error', fail);
  } else {
    // Bundlers look for exactly this form.
    const web = new Worker(new URL('./worker-main.js', import.meta.url), { type: 'module' });
    web.onmessage = ({ data }: MessageEvent<Reply>) => waiting?.resolve(data);
    web.onerror = (event) => fail(event.message ?? 'worker-main.js could not be loaded; see "Bundlers" in the README');
    worker = web;
  }
  return {
    ask: (request) =>
      new Promise<Reply>((resolve, reject) => {
        waiting = { resolve, reject };
        worker.ref?.();
        worker.postMessage(request);
      }).finally(() => worker.unref?.()), // An idle worker does not keep Node running.
    stop: (reason) => {
      void worker.terminate();
      waiting?.reject(reason);
    },
  };
}

/** Generates on a thread of its own, one level at a time. */
export class GeneratorWorker {
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  /** As the function `generate`. `signal` stops the work at once. */
  async generate(location: string | URL, given: GenerateOptions & { signal?: AbortSignal } = {}): Promise<Level> {
    checkOptions(given);
    const { signal, ...options } = given;
    // Not AbortSignal.any, through which Node 20 lets a timeout be collected before it fires.
    const stops = [this.#closing.signal, ...(signal ? [signal] : [])];
    const level = this.#queue.then(() => this.#run(location, options, stops));
    this.#queue = level.catch(() => undefined);
    return level;
  }

  /** Ends the thread, and rejects the levels that were asked for. A later call starts another. */
  dispose(): void {
    this.#closing.abort(new TileloomError('cancelled', 'the worker was disposed of'));
    this.#closing = new AbortController();
    this.#end(undefined);
  }

  #end(reason: unknown): void {
    this.#thread?.stop(reason);
    this.#thread = undefined;
  }

  async #run(location: string | URL, options: GenerateOptions, stops: AbortSignal[]): Promise<Level> {
    for (const stop of stops) stop.throwIfAborted();
    const request = { location: String(location), options, base: node ? undefined : toUrl('').href };
    const abort = (): void => this.#end(stops.find((stop) => stop.aborted)?.reason);
    for (const stop of stops) stop.addEventListener('abort', abort);
    const thread = (this.#thread ??= startThread());
    const reply = await thread
      .ask(request)
      .catch((reason: unknown) => {
        if (this.#thread === thread) this.#end(reason);
        throw reason;
      })
      .finally(() => stops.forEach((stop) => stop.removeEventListener('abort', abort)));
    if ('level' in reply) return reply.level;
    throw 'error' in reply ? reply.error : new TileloomError(reply.failure.code, reply.failure.message, reply.failure.findings);
  }
}
