import { readFileSync } from 'node:fs';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { KubeClient } from '@berth/kube';
import { KubeConfig } from '@kubernetes/client-node';
import { kubeconfigFor } from './control-plane/kubeconfig';
import { listenOnLoopback, LOOPBACK } from './loopback';
import type { LocalCluster } from './startLocalCluster';

export interface ProxiedRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  watch: boolean;
}

/** What happens in place of the real answer: silence, a cut connection, or this reply. */
export type Fault =
  | 'hang'
  | 'reset'
  | { status: number; headers?: Record<string, string>; body?: unknown };

export interface FaultProxy {
  url: string;
  /** Every request so far. */
  requests: ProxiedRequest[];
  /** How many connections clients have opened. */
  connections: number;
  /** Asked about each request. `undefined` lets it through. */
  fault?: (request: ProxiedRequest) => Fault | undefined;
  /** A new client that goes through the proxy, as the administrator. */
  client(options?: { timeoutMs?: number }): KubeClient;
  /** Open watches stay connected and deliver nothing more. */
  stallWatches(): void;
  dropWatches(): void;
  stop(): void;
}

/**
 * Plain HTTP on loopback in front of the real API server, for tests of faults.
 * A request without a token goes on as the administrator.
 */
export async function startFaultProxy(
  cluster: LocalCluster,
): Promise<FaultProxy> {
  const { user } = JSON.parse(readFileSync(cluster.kubeconfig, 'utf8'))
    .users[0];
  const [cert, key] = [
    user['client-certificate-data'],
    user['client-key-data'],
  ].map(data => Buffer.from(data, 'base64'));
  const agent = new https.Agent({ keepAlive: true, ca: cluster.ca });
  const watches = new Map<ServerResponse, IncomingMessage>();
  const clients: KubeClient[] = [];

  const forward = (
    request: IncomingMessage,
    response: ServerResponse,
    watch: boolean,
  ) => {
    const { method, rawHeaders: headers } = request;
    const identity = request.headers.authorization ? {} : { cert, key };
    const upstream = https.request(
      cluster.url + request.url,
      { method, headers, agent, ...identity },
      reply => {
        response.writeHead(reply.statusCode!, reply.headers).flushHeaders();
        reply.on('error', () => response.destroy()).pipe(response);
        if (watch) watches.set(response, reply);
      },
    );
    request.pipe(upstream.on('error', () => response.destroy()));
    response.once('close', () => {
      watches.delete(response);
      if (!response.writableFinished) upstream.destroy();
    });
  };

  const server = http.createServer({ keepAliveTimeout: 90_000 });

  const url = `http://${LOOPBACK}:${await listenOnLoopback(server)}`;
  const proxy: FaultProxy = {
    url,
    requests: [],
    connections: 0,
    client(options) {
      const config = new KubeConfig();
      config.loadFromString(kubeconfigFor({ url }, { token: '' }));
      clients.push(KubeClient.create({ ...options, kubeConfig: () => config }));
      return clients.at(-1)!;
    },
    stallWatches: () =>
      watches.forEach((reply, response) => reply.unpipe(response)),
    dropWatches: () =>
      watches.forEach((_reply, response) => response.destroy()),
    stop() {
      for (const client of clients) client.close();
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
  server.on('request', (request, response) => {
    const { pathname: path, searchParams: query } = new URL(
      request.url!,
      'http://localhost',
    );
    const seen = {
      method: request.method!,
      path,
      query,
      watch: query.get('watch') === 'true',
    };
    proxy.requests.push(seen);
    const fault = proxy.fault?.(seen);
    if (fault === undefined) forward(request, response, seen.watch);
    else if (fault === 'reset') response.destroy();
    else if (fault !== 'hang')
      response
        .writeHead(fault.status, fault.headers)
        .end(
          typeof fault.body === 'string'
            ? fault.body
            : JSON.stringify(fault.body),
        );
  });
  server.on('connection', () => proxy.connections++);
  return proxy;
}
