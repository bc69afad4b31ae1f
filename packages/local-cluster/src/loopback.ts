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

/** Different ports that were free a moment ago. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer());
  const ports = await Promise.all(
    servers.map(server => listenOnLoopback(server)),
  );
  await Promise.all(servers.map(server => once(server.close(), 'close')));
  return ports;
}
