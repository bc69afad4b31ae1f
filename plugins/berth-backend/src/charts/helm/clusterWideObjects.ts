import type { KubeClient } from '@berth/kube';
import { readManifests } from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import { workerTask } from '../../platform/workers/WorkerTask';

const listRendered = workerTask(__filename, function list(rendered: string) {
  return readManifests(Buffer.from(rendered), 'the chart').map(
    ({ apiVersion, kind, metadata }) => ({
      apiVersion,
      kind,
      name: metadata.name,
    }),
  );
});

/** Those objects in the output of `helm template` that have no namespace. */
export async function clusterWideObjects(
  rendered: string,
  { discovery }: KubeClient,
  inWorker: InWorker,
): Promise<{ kind: string; name: string }[]> {
  const found = [];
  for (const object of await inWorker(listRendered, rendered))
    if ((await discovery.find(object))?.namespaced === false)
      found.push(object);
  return found;
}
