import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  ConnectionError,
  messageOf,
  TimeoutError,
  type KubeClient,
} from '@berth/kube';
import type { Request, Response } from 'express';

const ANSWER_WITHIN_MS = 30_000;
/** Only these go on: the rest may carry the portal's credentials, or claim an identity. */
const REQUEST_HEADERS =
  /^(accept|accept-encoding|content-(type|length|encoding)|transfer-encoding|if-none-match|range|user-agent|sec-websocket-.*|x-stream-protocol-version)$/;
const RESPONSE_HEADERS =
  /^(content-(type|length|encoding|range)|etag|retry-after|warning|audit-id|location)$/;

const pick = (headers: IncomingHttpHeaders, names: RegExp) =>
  Object.fromEntries(
    Object.entries(headers).filter(([name]) => names.test(name)),
  );

/** Passes a request on, be it plain, a stream or an upgrade. Resolves once the cluster has begun to answer. */
export async function forward(
  client: KubeClient,
  request: Request,
  response: Response,
): Promise<void> {
  const { upgrade } = request.headers;
  const headers = {
    ...pick(request.headers, REQUEST_HEADERS),
    // The API server refuses a WebSocket watch that names no origin.
    ...(upgrade && {
      connection: 'Upgrade',
      upgrade,
      origin: request.headers.origin ?? 'http://localhost',
    }),
  };
  const upstream = await client.raw({
    method: request.method,
    path: request.url,
    headers,
  });

  await new Promise<void>((resolve, reject) => {
    const timer = setTimeout(
      () =>
        upstream.destroy(
          new TimeoutError('The cluster has not answered in time'),
        ),
      ANSWER_WITHIN_MS,
    );
    const answered = () => {
      clearTimeout(timer);
      resolve();
    };
    upstream.on('error', error => {
      clearTimeout(timer);
      reject(new ConnectionError(messageOf(error)));
    });
    upstream.on('response', reply => {
      answered();
      relay(reply, response);
    });
    upstream.on('upgrade', (reply, socket, head) => {
      answered();
      splice(reply, socket, head, request.socket);
    });
    response.once(
      'close',
      () => response.writableFinished || upstream.destroy(),
    );
    if (response.destroyed) upstream.destroy();
    else if (upgrade) upstream.end();
    else if (Buffer.isBuffer(request.body)) upstream.end(request.body);
    else request.pipe(upstream);
  });
}

function relay(reply: IncomingMessage, response: Response): void {
  response.writeHead(reply.statusCode!, {
    ...pick(reply.headers, RESPONSE_HEADERS),
    // Compression would hold a stream back, and a page from a pod must not run as the portal's.
    'Cache-Control': 'no-store, no-transform',
    'Content-Security-Policy': 'sandbox',
  });
  response.flushHeaders();
  pipeline(reply, response).catch(() => reply.destroy());
}

/** The upgrade came through Express, so that it passed the same gate as any request. From here on it is not HTTP. */
function splice(
  reply: IncomingMessage,
  cluster: Duplex,
  head: Buffer,
  caller: Socket,
): void {
  const lines = Object.entries(
    pick(
      reply.headers,
      /^(connection|upgrade|sec-websocket-.*|x-stream-protocol-version)$/,
    ),
  ).map(([name, value]) => `${name}: ${value}\r\n`);
  caller.removeAllListeners('data');
  (cluster as Socket).setTimeout(0);
  caller.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
  caller.write(head);
  for (const [from, to] of [
    [cluster, caller],
    [caller, cluster],
  ]) {
    from
      .on('error', () => to.destroy())
      .on('close', () => to.end())
      .pipe(to);
  }
}
