import type { Argument, Runtime } from './runtime.js';

/** A setter of tileloom.h, without its prefix, and its values. */
export type Setting = [name: string, ...values: Argument[]];

export function withOptions<T>(runtime: Runtime, settings: Setting[], use: (options: number) => T): T {
  runtime.warnings = [];
  return runtime.using(runtime.call('tileloom_options_new'), 'tileloom_options_free', (options) => {
    runtime.call('use_host_files', options);
    for (const [name, ...values] of settings) runtime.call(`tileloom_options_${name}`, options, ...values);
    return use(options);
  });
}

export function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null) throw new TypeError('the options are an object, such as { seed: 7 }');
}

/** A misspelt or misplaced option would otherwise do nothing, and say nothing. */
export function refuseOthers(others: object): void {
  const [name] = Object.keys(others);
  if (name !== undefined) throw new TypeError(`there is no option "${name}" here`);
}
