import { ContentCache } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { bytesToWatch } from '../../bytesToWatch';
import { inWorkers, range } from '../../harness';
import { report } from '../../report';
import type { Probe } from '../Probe';
import { NOISY, type PortalRig } from '../startRig';

const COUNT = 5_000;
const CONTENT = btoa('x'.repeat(7_500));

/** With 10 kB of content, which `kubectl apply` repeats in an annotation. */
function unrelatedObject(at: number) {
  const name = `unrelated-${at}`;
  const object = {
    ...(at % 2 ? KINDS.secret : KINDS.configMap),
    metadata: {
      name,
      namespace: NOISY,
      labels: {
        'app.kubernetes.io/name': name,
        'app.kubernetes.io/instance': `release-${at % 500}`,
        'app.kubernetes.io/part-of': 'shop',
      },
    },
    data: { content: CONTENT },
  };
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object),
  };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

export async function unrelated(rig: PortalRig, probe: Probe): Promise<void> {
  const { client } = rig.cluster;
  await probe.beside('unrelated', () =>
    inWorkers(range(COUNT), at => client.create(unrelatedObject(at)), 4),
  );
  const kinds = [KINDS.configMap, KINDS.secret];
  const contents = new ContentCache({ kinds, maxBytes: 128 * 2 ** 20 });
  report(
    `unrelated, bytes for each of ${COUNT} ConfigMaps and Secrets`,
    (await bytesToWatch(client, kinds, contents)) / COUNT,
    { atMost: 2_000 },
  );
}
