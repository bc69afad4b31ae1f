import { once } from 'node:events';
import { createServer } from 'node:http';
import { listenOnLoopback, LOOPBACK } from '../loopback';
import { startForgeProxy } from './startForgeProxy';

it.each([
  ['before its reply', response => response.destroy()],
  [
    'within its reply',
    response => response.write('[', () => response.destroy()),
  ],
])('cuts the call of a forge that goes away %s', async (_, fail) => {
  const forge = createServer((_request, response) => fail(response));
  const proxy = await startForgeProxy(
    `http://${LOOPBACK}:${await listenOnLoopback(forge)}`,
  );
  try {
    await expect(fetch(proxy.url).then(reply => reply.text())).rejects.toThrow(
      /fetch failed|terminated/,
    );
  } finally {
    proxy.stop();
    forge.close();
  }
});

it('drops the reply to a caller that has gone', async () => {
  const forge = createServer();
  const proxy = await startForgeProxy(
    `http://${LOOPBACK}:${await listenOnLoopback(forge)}`,
  );
  const call = fetch(proxy.url);
  const [request, response] = await once(forge, 'request');
  proxy.stop();
  await expect(call).rejects.toThrow('fetch failed');
  response.write('[');
  await once(response, 'close');
  expect(request.socket.destroyed).toBe(true);
  forge.close();
});
