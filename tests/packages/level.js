// Usage: level.js RULES SEED OUTPUT
import { writeFileSync } from 'node:fs';

import { generate } from 'tileloom';

const [rules, seed, output] = process.argv.slice(2);
const { files } = await generate(rules, { seed: BigInt(seed), outputs: [output] });
for (const [path, bytes] of Object.entries(files)) writeFileSync(path, bytes);
