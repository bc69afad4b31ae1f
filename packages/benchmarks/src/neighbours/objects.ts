import { sleep, type KubeClient } from '@berth/kube';
import { eventually } from '@berth/local-cluster';
import { APP, KINDS, type App } from '@berth/manifests';

const LAYER_BYTES = 900_000;

/** 0.9 MB of small maps, which is the costly shape. Each `seed` gives other values. */
export function largeValues(seed: string): string {
  let text = '';
  for (let at = 0; text.length < LAYER_BYTES; at++)
    text += `service${at}:\n  image:\n    name: web\n    tag: ${seed}\n  replicas: ${at % 5}\n`;
  return text;
}

/** An App and its user layer, which has the same name. */
export function appWithLayer(
  metadata: { name: string; namespace: string },
  values: string,
  spec: App['spec'] = {},
) {
  return [
    { ...KINDS.configMap, metadata, data: { values } },
    {
      ...APP,
      metadata,
      spec: { ...spec, userConfig: { configMap: metadata } },
    },
  ];
}

/** Waits until exactly `count` Apps with names that start with `prefix` have this status. */
export function appsReach(
  client: KubeClient,
  { prefix, count, status }: { prefix: string; count: number; status: string },
): Promise<void> {
  return eventually(async () => {
    const { items } = await client.list(APP);
    const apps = items.filter(app => app.metadata.name.startsWith(prefix));
    const behind = apps.filter(app => app.status?.release?.status !== status);
    if (apps.length - behind.length === count) return;
    await sleep(250);
    throw new Error(
      `${behind.length} Apps are not ${status}: ${JSON.stringify(behind[0]?.status?.release)}`,
    );
  }, 600_000);
}
