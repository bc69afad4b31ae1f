import { refOf, type KubeClient } from '@berth/kube';
import { install, startChartRepository } from '@berth/local-cluster';
import { CATALOG, type Catalog } from '@berth/manifests';
import { inRepository, manifestsIn } from './repository';

export const LAYERED_CONFIG_SETTINGS = {
  sharedNamespaces: ['platform-config'],
  helm: { enabled: true },
};

/** Serves the sample chart. The port is new on each start, so a Catalog from an earlier one is pointed at it. */
export async function serveSampleCharts(
  client: KubeClient,
): Promise<{ seed(): Promise<void>; stop(): void }> {
  const samples = manifestsIn(
    inRepository('examples/demo/layered-config.yaml'),
  );
  const catalog = samples.find(({ kind }) => kind === CATALOG.kind) as Catalog;
  const stored = await client.find<Catalog>(refOf(catalog));
  const { url, stop } = await startChartRepository([
    {
      folder: inRepository('examples/charts/hello'),
      versions: ['1.0.0', '1.1.0'],
    },
  ]);
  const repositories = [{ type: 'helm', URL: url }];
  catalog.spec.repositories = repositories;
  try {
    if (stored?.spec.repositories?.[0]?.URL.startsWith('http://127.0.0.1:'))
      await client.patch(refOf(catalog), {
        type: 'merge',
        body: { spec: { repositories } },
      });
  } catch (error) {
    stop();
    throw error;
  }
  return { seed: () => install(client, samples), stop };
}
