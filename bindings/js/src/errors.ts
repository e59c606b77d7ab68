// In the order of tileloom.h, from 1.
const codes = [
  'invalid-input',
  'io',
  'unsatisfiable',
  'budget-exhausted',
  'cancelled',
  'out-of-memory',
  'unexpected',
] as const;

/** With `budget-exhausted` another seed might succeed; with `unsatisfiable` none will. */
export type ErrorCode = (typeof codes)[number];

/** In a file. The line and the column count from 1, or are 0. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** An error or a warning, in parts. */
export interface Finding extends Place {
  /** The cause. */
  message: string;
  details: string[];
  /** The remedy, or empty. */
  hint: string;
  severity: 'error' | 'warning';
}

/** Its message is what the command line would print. */
export class TileloomError extends Error {
  override name = 'TileloomError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly findings: Finding[] = [],
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** @internal */
export const codeOf = (number: number): ErrorCode => codes[number - 1];
