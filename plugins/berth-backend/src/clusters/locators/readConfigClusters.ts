import { existsSync } from 'node:fs';
import type { Config } from '@backstage/config';
import { ANNOTATION_KUBERNETES_AUTH_PROVIDER } from '@backstage/plugin-kubernetes-common';
import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';

/** The `config` cluster locator. */
export function readConfigClusters(locator: Config): ClusterDetails[] {
  return locator.getConfigArray('clusters').map(config => {
    const name = config.getString('name');
    const url = config.getString('url');
    const caFile = config.getOptionalString('caFile');
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
      throw new Error(
        `Cluster ${name}: url must start with https:// or http://; "kubectl cluster-info" prints it`,
      );
    }
    if (caFile && !existsSync(caFile))
      throw new Error(
        `Cluster ${name}: caFile ${caFile} does not exist; correct the path`,
      );

    const shorthands = Object.entries({
      [ANNOTATION_KUBERNETES_AUTH_PROVIDER]:
        config.getOptionalString('authProvider'),
      serviceAccountToken: config.getOptionalString('serviceAccountToken'),
    }).filter((entry): entry is [string, string] => entry[1] !== undefined);
    return {
      name,
      url,
      title: config.getOptionalString('title'),
      authMetadata: {
        ...Object.fromEntries(shorthands),
        ...config.getOptional<Record<string, string>>('authMetadata'),
      },
      caData: config.getOptionalString('caData'),
      caFile,
      skipTLSVerify: config.getOptionalBoolean('skipTLSVerify') ?? false,
      skipMetricsLookup:
        config.getOptionalBoolean('skipMetricsLookup') ?? false,
      dashboardUrl: config.getOptionalString('dashboardUrl'),
      dashboardApp: config.getOptionalString('dashboardApp'),
      dashboardParameters: config.getOptional('dashboardParameters'),
    };
  });
}
