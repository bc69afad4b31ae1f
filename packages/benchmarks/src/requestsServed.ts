import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { KubeClient } from '@berth/kube';

/** How many requests the API server has served, of those whose labels in its metrics match. */
export async function requestsServed(
  client: KubeClient,
  labels: RegExp,
): Promise<number> {
  const request = await client.raw({
    method: 'GET',
    path: '/metrics',
    headers: {},
  });
  const [response] = await once(request.end(), 'response');
  return (await text(response))
    .split('\n')
    .filter(
      line => line.startsWith('apiserver_request_total{') && labels.test(line),
    )
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** Metrics aside. */
export const listsServed = (client: KubeClient) =>
  requestsServed(client, /^(?!.*metrics\.k8s\.io).*verb="LIST"/);
