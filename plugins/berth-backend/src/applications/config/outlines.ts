import type { KubeClient, Live } from '@berth/kube';
import { ifForbidden } from '../../platform/access/ifForbidden';

/** The metadata of a namespace's objects, until there are more than `most`. `undefined` if the client may not list them. */
export function outlines(
  client: KubeClient,
  kind: string,
  namespace: string,
  most: number,
): Promise<Live[] | undefined> {
  const read = async () => {
    const found: Live[] = [];
    for await (const { items } of client.pages(
      { apiVersion: 'v1', kind },
      { namespace, metadataOnly: true },
    ))
      if (found.push(...items) > most) break;
    return found;
  };
  return read().catch(ifForbidden(undefined));
}
