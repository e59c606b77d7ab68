import type { GenerateOptions, Merged, MergeOptions } from './commands.js';
import { type Finding, TileloomError } from './errors.js';
import { node, toUrl } from './host.js';
import type { ImportOptions, Learned, LearnOptions } from './learning.js';
import type { Level } from './level.js';
import { checkOptions, type Progress } from './options.js';
import type { Sweep } from './report.js';
import type { RulesOptions, SweepOptions } from './rules.js';

/** @internal */
export interface Request {
  command: 'generate' | 'check' | 'sweep' | 'learn' | 'importSheet' | 'merge';
  /** The function's arguments before its options. */
  locations: (string | string[])[];
  options: object;
  wantsProgress: boolean;
  /** The page's, from which a worker must resolve paths. */
  base?: string;
}
/** @internal An error's class and own properties do not survive the trip, so ours goes in parts. */
export type Reply = { result: unknown } | { failure: Pick<TileloomError, 'code' | 'message' | 'findings'> } | { error: Error };
/** @internal */
export type Message = Reply | { progress: [stage: string, done: number] };

type Location = string | URL;

interface Thread {
  /** Rejects if the thread fails or is stopped. */
  ask(request: Request, onProgress: Progress['onProgress']): Promise<Reply>;
  stop(reason: unknown): void;
}

function startThread(): Thread {
  let waiting: { resolve(reply: Reply): void; reject(reason: unknown): void; onProgress: Progress['onProgress'] } | undefined;
  const hear = (message: Message): void => {
    try {
      if ('progress' in message) waiting?.onProgress?.(...message.progress);
      else waiting?.resolve(message);
    } catch (reason) {
      waiting?.reject(reason);
    }
  };
  const fail = (cause: unknown): void =>
    waiting?.reject(new TileloomError('unexpected', `the worker stopped: ${String(cause)}`, [], { cause }));
  let worker: { postMessage(request: Request): void; terminate(): unknown; ref?(): void; unref?(): void };
  if (node) {
    const threads = node.getBuiltinModule('worker_threads');
    worker = new threads.Worker(new URL('./worker-main.js', import.meta.url), { execArgv: [] })
      .on('message', hear)
      .on('error', fail);
  } else {
    // Bundlers look for exactly this form.
    const web = new Worker(new URL('./worker-main.js', import.meta.url), { type: 'module' });
    web.onmessage = ({ data }: MessageEvent<Message>) => hear(data);
    web.onerror = (event) => fail(event.message ?? 'worker-main.js could not be loaded; see "Bundlers" in the README');
    worker = web;
  }
  return {
    ask: (request, onProgress) =>
      new Promise<Reply>((resolve, reject) => {
        waiting = { resolve, reject, onProgress };
        worker.ref?.();
        worker.postMessage(request);
      }).finally(() => worker.unref?.()), // An idle worker does not keep Node running.
    stop: (reason) => {
      void worker.terminate();
      waiting?.reject(reason);
      waiting = undefined;
    },
  };
}

/** Runs the functions of the same names on a thread of its own, one call at a time. Their `signal` stops the work at once. */
export class GeneratorWorker {
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  generate(location: Location, options: GenerateOptions = {}): Promise<Level> {
    return this.#enqueue('generate', [location], options);
  }

  check(location: Location, options: RulesOptions & Pick<Progress, 'signal'> = {}): Promise<Finding[]> {
    return this.#enqueue('check', [location], options);
  }

  sweep(location: Location, options: RulesOptions & SweepOptions = {}): Promise<Sweep> {
    return this.#enqueue('sweep', [location], options);
  }

  learn(sources: Location | Location[], recipe: string, options: LearnOptions = {}): Promise<Learned> {
    return this.#enqueue('learn', [sources, recipe], options);
  }

  importSheet(sheet: Location, tileset: string, options: ImportOptions): Promise<Learned> {
    return this.#enqueue('importSheet', [sheet, tileset], options);
  }

  merge(parts: Location[], output: string, options: MergeOptions = {}): Promise<Merged> {
    return this.#enqueue('merge', [parts, output], options);
  }

  /** Ends the thread, and rejects what was asked of it. A later call starts another. */
  dispose(): void {
    this.#closing.abort(new TileloomError('cancelled', 'the worker was disposed of'));
    this.#closing = new AbortController();
    this.#end(undefined);
  }

  #end(reason: unknown): void {
    this.#thread?.stop(reason);
    this.#thread = undefined;
  }

  async #enqueue<T>(command: Request['command'], inputs: (Location | Location[])[], given: Progress): Promise<T> {
    checkOptions(given);
    const { signal, onProgress, ...options } = given;
    // A URL does not survive the trip.
    if ('negatives' in options && options.negatives) options.negatives = [options.negatives].flat().map(String);
    const locations = inputs.map((input) => (Array.isArray(input) ? input.map(String) : String(input)));
    const request = { command, locations, options, wantsProgress: onProgress !== undefined, base: node ? undefined : toUrl('').href };
    // Not AbortSignal.any, through which Node 20 lets a timeout be collected before it fires.
    const stops = [this.#closing.signal, ...(signal ? [signal] : [])];
    const result = this.#queue.then(() => this.#run(request, onProgress, stops));
    this.#queue = result.catch(() => undefined);
    return result as Promise<T>;
  }

  async #run(request: Request, onProgress: Progress['onProgress'], stops: AbortSignal[]): Promise<unknown> {
    for (const stop of stops) stop.throwIfAborted();
    const abort = (): void => this.#end(stops.find((stop) => stop.aborted)?.reason);
    for (const stop of stops) stop.addEventListener('abort', abort);
    const thread = (this.#thread ??= startThread());
    const reply = await thread
      .ask(request, onProgress)
      .catch((reason: unknown) => {
        if (this.#thread === thread) this.#end(reason);
        throw reason;
      })
      .finally(() => stops.forEach((stop) => stop.removeEventListener('abort', abort)));
    if ('result' in reply) return reply.result;
    throw 'error' in reply ? reply.error : new TileloomError(reply.failure.code, reply.failure.message, reply.failure.findings);
  }
}
