import { createServer, request as forward } from 'node:http';
import { listenOnLoopback } from '@berth/local-cluster';

/** In front of a real forge. `fault` may give a status, `reset`, or `lose-reply`, with which the forge does act. */
export async function startForgeProxy(target) {
  const proxy = { requests: [], fault: undefined };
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
          else reply.pipe(response.writeHead(reply.statusCode, reply.headers));
        }),
      );
  });
  const host = `127.0.0.1:${await listenOnLoopback(server)}`;
  return Object.assign(proxy, {
    host,
    url: `http://${host}`,
    stop: () => server.close().closeAllConnections(),
  });
}
