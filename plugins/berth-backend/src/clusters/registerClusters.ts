import { kubernetesClustersReadPermission } from '@backstage/plugin-kubernetes-common';
import type { ItemList, SelfServiceCluster } from '@berth/plugin-berth-common';
import type { FeatureContext } from '../FeatureContext';

export function registerClusters({
  access,
  clusters,
  permissionsRegistry,
  router,
}: FeatureContext): void {
  permissionsRegistry.addPermissions([kubernetesClustersReadPermission]);

  router.get('/clusters', async (request, response) => {
    await access.admit(request, kubernetesClustersReadPermission);
    response.json({
      items: clusters.all.map(
        ({ details: { name, title, dashboardUrl }, authProvider }) => ({
          name,
          title,
          dashboardUrl,
          authProvider,
        }),
      ),
    });
  });

  router.get('/self-service/clusters', async (request, response) => {
    await access.admit(request, kubernetesClustersReadPermission);
    const items = clusters.all
      .filter(({ settings }) => settings.selfService)
      .map(({ details: { name, title } }) => ({ name, title }));
    response.json({ items } satisfies ItemList<SelfServiceCluster>);
  });
}
