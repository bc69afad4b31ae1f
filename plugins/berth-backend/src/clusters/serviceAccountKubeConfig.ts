import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';
import { KubeConfig } from '@kubernetes/client-node';

/** The `serviceAccount` auth provider: the configured token, or else the one mounted in Berth's pod. */
export function serviceAccountKubeConfig(details: ClusterDetails): KubeConfig {
  const config = new KubeConfig();
  const token = details.authMetadata.serviceAccountToken?.trim();
  if (token) {
    const { name, url: server, caData, caFile } = details;
    // The library allows plain HTTP, as to a `kubectl proxy`, only with verification off.
    const skipTLSVerify =
      Boolean(details.skipTLSVerify) || server.startsWith('http:');
    config.loadFromClusterAndUser(
      { name, server, caData, caFile, skipTLSVerify },
      { name, token },
    );
  } else if (process.env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
  } else {
    throw new Error(
      `set serviceAccountToken for ${details.name}, since Berth does not run in a pod`,
    );
  }
  return config;
}
