// Repeats measurements, and prints them as Markdown.

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {<T>(count: number, measure: (round: number) => T) => T[]} */
export const rounds = (count, measure) => Array.from({ length: count }, (_, round) => measure(round));

/** @param {number} value */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });

/** @param {string[]} cells */
export const row = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** @type {(title: string, columns: string[]) => void} */
export function startTable(title, columns) {
  console.log(`\n## ${title}\n`);
  row(columns);
  row(columns.map(() => '---'));
}
