import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { KubeClient } from '@berth/kube';
import { close } from '../../platform/http/listen';

const REQUEST_HEADERS =
  /^(accept|accept-encoding|content-(type|length)|user-agent)$/;

/**
 * An address on loopback at which a child process reaches the cluster as
 * `client`. The child holds no credential, so it loses the cluster when this
 * process dies or loses its lease. The path is random, and is its password.
 */
export async function openTunnel(
  client: KubeClient,
): Promise<{ url: string; close(): Promise<void> }> {
  const prefix = `/${randomBytes(24).toString('hex')}`;
  const server = createServer((request, response) => {
    if (request.url!.startsWith(`${prefix}/`))
      relay(client, request.url!.slice(prefix.length), request, response).catch(
        () => response.destroy(),
      );
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}${prefix}`,
    close: () => close(server),
  };
}

async function relay(
  client: KubeClient,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const headers = Object.fromEntries(
    Object.entries(request.headers).filter(([name]) =>
      REQUEST_HEADERS.test(name),
    ),
  );
  const upstream = await client.raw({ method: request.method!, path, headers });
  upstream
    .on('error', () => response.destroy())
    .on('response', reply => {
      response.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      pipeline(reply, response).catch(() => reply.destroy());
    });
  response.on('close', () => response.writableFinished || upstream.destroy());
  if (response.destroyed) upstream.destroy();
  else request.pipe(upstream);
}
