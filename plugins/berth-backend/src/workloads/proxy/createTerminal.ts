import { InputError } from '@backstage/errors';
import { TERMINAL_HEADERS_PROTOCOL } from '@berth/plugin-berth-common';
import type { RequestHandler } from 'express';
import { jsonMapIn } from '../../platform/lenientJson';
import { describeCall } from './describeCall';

const CARRIED =
  /^(authorization|backstage-kubernetes-(cluster|authorization.*))$/i;

/**
 * The proxy's `exec` for a browser, which can put no header on a WebSocket. The
 * headers come as one of its subprotocols, since a query would be logged.
 */
export function createTerminal(proxy: RequestHandler): RequestHandler {
  return (request, response, next) => {
    const { headers, method, path } = request;
    if (!headers.upgrade || describeCall(method, path).subresource !== 'exec')
      throw new InputError("This route takes only a WebSocket to a pod's exec");
    const { true: [carrier = ''] = [], false: others = [] } = Object.groupBy(
      (headers['sec-websocket-protocol'] ?? '')
        .split(',')
        .map(each => each.trim()),
      protocol => `${protocol.startsWith(TERMINAL_HEADERS_PROTOCOL)}`,
    );
    headers['sec-websocket-protocol'] = others.join(', ');
    const carried = jsonMapIn(
      Buffer.from(
        carrier.slice(TERMINAL_HEADERS_PROTOCOL.length),
        'base64url',
      ).toString(),
    );
    for (const [name, value] of Object.entries(carried ?? {}))
      if (CARRIED.test(name) && typeof value === 'string')
        headers[name.toLowerCase()] = value;
    return proxy(request, response, next);
  };
}
