import { once } from 'node:events';
import { createServer } from 'node:http';

import sirv from 'sirv';

/**
 * Serves a folder to this machine alone. Port 0 is any free one.
 * @type {(folder: string, port: number) => Promise<{ address: string, close(): void }>}
 */
export async function serve(folder, port) {
  const server = createServer(sirv(folder, { etag: true })).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${bound.port}/`, close: () => server.close().closeAllConnections() };
}
