import { createServer, request as forward } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { listenOnLoopback, LOOPBACK } from '../loopback';

/** In front of a real forge. A call is its method and path. With the fault `lose-reply`, the forge does act. */
export async function startForgeProxy(target: string) {
  const proxy: {
    requests: string[];
    fault?(call: string): number | 'reset' | 'lose-reply' | undefined;
  } = { requests: [] };
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    proxy.requests.push(`${method} ${url}`);
    const fault = proxy.fault?.(`${method} ${url}`);
    if (fault === 'reset') response.destroy();
    else if (typeof fault === 'number') response.writeHead(fault).end();
    else
      request.pipe(
        forward(target + url, { method, headers }, reply => {
          if (fault) response.destroy();
          else
            pipeline(
              reply,
              response.writeHead(reply.statusCode!, reply.headers),
            ).catch(() => reply.destroy());
        }).on('error', () => response.destroy()),
      );
  });
  const host = `${LOOPBACK}:${await listenOnLoopback(server)}`;
  return Object.assign(proxy, {
    host,
    url: `http://${host}`,
    stop: () => server.close().closeAllConnections(),
  });
}
