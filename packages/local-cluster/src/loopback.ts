import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Resolves with the port, which is a free one unless `port` names it. */
export async function listenOnLoopback(
  server: Server,
  port = 0,
): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Below those that the kernel hands out, so that no connection takes one before its server has started. */
const PORTS = { from: 11_000, count: 19_000 };
let next = randomInt(PORTS.count);

/** Different ports that were free a moment ago. */
export async function freePorts(count: number): Promise<number[]> {
  const ports: number[] = [];
  while (ports.length < count) {
    const server = createServer();
    try {
      ports.push(
        await listenOnLoopback(server, PORTS.from + (next++ % PORTS.count)),
      );
      await once(server.close(), 'close');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  return ports;
}
