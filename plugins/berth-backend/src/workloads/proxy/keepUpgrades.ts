import { ServerResponse, type IncomingMessage, type Server } from 'node:http';
import type { Socket } from 'node:net';
import type { RequestHandler } from 'express';

/**
 * Once any plugin has a WebSocket route, as signals does, Backstage takes every upgrade past Express
 * and knows only exact paths. The proxy's paths name pods, and its upgrades must pass the same gates
 * as any request. So this hands the plugin's own upgrades back to Express. A plugin is not given the
 * server, and learns of it from its first request.
 */
export function keepUpgrades(): RequestHandler {
  let isDone = false;
  return ({ socket, baseUrl }, _response, next) => {
    const { server } = socket as Socket & { server?: Server };
    const others = isDone ? [] : (server?.listeners('upgrade') ?? []);
    if (others.length > 0) {
      isDone = true;
      server!
        .removeAllListeners('upgrade')
        .on('upgrade', (request, ...rest) => {
          if (request.url!.startsWith(`${baseUrl}/`))
            asRequest(server!, request, rest[1]);
          else others.forEach(other => other.call(server, request, ...rest));
        });
    }
    next();
  };
}

function asRequest(server: Server, request: IncomingMessage, head: Buffer) {
  const { socket } = request;
  socket.on('error', () => socket.destroy()).on('end', () => socket.end());
  socket.unshift(head);
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.assignSocket(socket);
  response.on('finish', () => socket.destroySoon());
  server.emit('request', request, response);
}
