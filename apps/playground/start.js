// Usage: start.js [PORT]
import { serve } from './serve.js';
import { buildSite } from './site.js';

const folder = buildSite();
const wanted = process.argv[2];
const { address } = await serve(folder, Number(wanted ?? 8080)).catch((error) => {
  if (!wanted) return serve(folder, 0);
  console.error(`error: cannot listen on port ${wanted}: ${error.message}`);
  return process.exit(1);
});
console.log(`The playground is at ${address}`);
console.error(`The Phaser example is at ${address}examples/phaser/\nAny web server can host the folder ${folder}. Ctrl-C stops this one.`);
