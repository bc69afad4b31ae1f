import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { KubeClient } from '@berth/kube';

/** How many lists the API server has served, metrics aside. */
export async function listsServed(client: KubeClient): Promise<number> {
  const request = await client.raw({
    method: 'GET',
    path: '/metrics',
    headers: {},
  });
  const [response] = await once(request.end(), 'response');
  const lines = (await text(response)).split('\n');
  return lines
    .filter(
      line =>
        /^apiserver_request_total\{.*verb="LIST"/.test(line) &&
        !line.includes('metrics.k8s.io'),
    )
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
