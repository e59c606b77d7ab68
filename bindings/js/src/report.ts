import { codeOf, type ErrorCode, type Finding, type Place } from './errors.js';
import { type Runtime, toFinding } from './runtime.js';
import * as structs from './structs.js';

/** Of a recipe. A rule file has `wfc` and, if it fills or opens them, `rooms`. */
export interface Step extends Place {
  name: string;
}

export interface Explanation {
  /** Those that changed the cell, in order, each with changes such as `adds tag "floor"`. */
  steps: (Step & { changes: string[] })[];
  warnings: Finding[];
}

export interface Drawing {
  png: Uint8Array<ArrayBuffer>;
  /** How to read the picture. */
  captions: string[];
  warnings: Finding[];
}

export interface Sweep {
  /** By seed. */
  failures: (Finding & { seed: bigint; code: ErrorCode })[];
  /** How many seeds needed more than one attempt. */
  retried: number;
  mostRetries: number;
  /** Of steps that matched nothing with any seed. */
  warnings: Finding[];
  /** A PNG of each map in small, under its seed, if it was asked for. */
  contactSheet?: Uint8Array<ArrayBuffer>;
}

/** @internal All parts of a `tileloom_report`. */
export interface Report {
  findings: Finding[];
  text: string;
  steps: ReturnType<typeof structs.step.read>[];
  sweep: Pick<Sweep, 'failures' | 'retried' | 'mostRetries'>;
  png: Uint8Array<ArrayBuffer>;
}

/** @internal */
export const linesOf = (text: string): string[] => (text === '' ? [] : text.split('\n'));

/** @internal Frees the handle. */
export const takeReport = (runtime: Runtime, handle: number): Report =>
  runtime.using(handle, 'tileloom_report_free', () => {
    const { failures, failureCount, ...retries } = structs.sweepInfo.read(runtime, runtime.call('tileloom_report_sweep', handle));
    return {
      findings: runtime.findings(...runtime.list('tileloom_report_findings', handle)),
      text: runtime.text(runtime.call('tileloom_report_text', handle)),
      steps: structs.step.readList(runtime, ...runtime.list('tileloom_report_steps', handle)),
      sweep: {
        failures: structs.failure
          .readList(runtime, failures, failureCount)
          .map((failure) => ({ seed: failure.seed, code: codeOf(failure.code), ...toFinding(failure) })),
        ...retries,
      },
      png: runtime.bytes(...runtime.list('tileloom_report_png', handle)).slice(),
    };
  });
