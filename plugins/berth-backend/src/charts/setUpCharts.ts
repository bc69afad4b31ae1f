import { KINDS, oncePer, type App } from '@berth/manifests';
import type { Cluster, Clusters } from '../platform/clusters';
import type { NeedsOf } from '../platform/clusters/contributions';
import type { InWorker, Workers } from '../platform/workers/Workers';
import { appController } from './controller/appController';
import { helmReleaseRoutes } from './flux/helmReleaseRoutes';
import { ChartIndexes } from './helm/ChartIndexes';
import { ChartRepositories } from './helm/ChartRepositories';
import { Helm } from './helm/Helm';
import { Installer } from './helm/Installer';
import { helmAppDelivery } from './helmAppDelivery';
import { hideLayersFromServices } from './hideLayersFromServices';
import { layerRulesOf } from './layers';
import { appRoutes } from './routes/appRoutes';
import { creationRoutes } from './routes/creationRoutes';
import { changeReviewer } from './routes/reviewChange';

const INSTALLER_NEEDS = [
  { ...KINDS.roleBinding, verbs: ['create', 'delete'] },
  { ...KINDS.namespace, verbs: ['get'] },
].map(need => ({ ...need, by: 'the Helm installer' }));

const needs: NeedsOf = cluster =>
  cluster.brakesOf('layeredConfig')?.mode === 'active' &&
  cluster.settings.layeredConfig?.helm?.enabled
    ? INSTALLER_NEEDS
    : [];

/** Helm apps, with their layers of values. */
export function setUpCharts({
  clusters,
  workers,
}: {
  clusters: Clusters;
  workers: Workers;
}) {
  const indexes = new ChartIndexes(workers);
  const repositoriesOf = oncePer(
    ({ client }: Cluster) => new ChartRepositories(indexes, client),
  );
  for (const cluster of clusters.all) {
    const brakes = cluster.brakesOf('layeredConfig');
    if (!brakes) continue;
    const {
      enabled,
      command = 'helm',
      clusterRole,
    } = cluster.settings.layeredConfig?.helm ?? {};
    const workerOf =
      ({ metadata }: App): InWorker =>
      (task, input) =>
        workers.run(task, input, {
          tenant: `${cluster.name} ${metadata.namespace}`,
        });
    const installer = enabled
      ? new Installer(
          new Helm({ command, clusterRole }, workerOf),
          repositoriesOf(cluster),
        )
      : undefined;
    cluster.controllers.add(
      appController(layerRulesOf(cluster), workerOf, installer),
      brakes,
    );
  }
  const review = changeReviewer(repositoriesOf);
  return {
    routes: {
      ...helmReleaseRoutes,
      ...appRoutes(review),
      ...creationRoutes(repositoriesOf, review),
    },
    tab: { mask: hideLayersFromServices },
    delivery: helmAppDelivery(review),
    needs,
  };
}
