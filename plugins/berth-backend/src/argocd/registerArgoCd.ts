import { unknownKey } from '@berth/manifests';
import type { Cluster } from '../clusters';
import type { FeatureContext } from '../FeatureContext';
import { createGeneratorRouter, GENERATOR_PATH } from './createGeneratorRouter';

export function registerArgoCd({
  clusters,
  httpRouter,
  router,
  settings,
}: FeatureContext): void {
  const { token = process.env.ARGOCD_GENERATOR_TOKEN, cluster } =
    settings.argocd ?? {};
  // Argo CD trims the token that it sends, and one read from a file often ends in a newline.
  if (!token?.trim()) return;
  router.use(
    '/argocd',
    createGeneratorRouter({
      token: token.trim(),
      cache: chooseCluster(clusters.all, cluster).cache,
    }),
  );
  httpRouter.addAuthPolicy({
    path: `/argocd${GENERATOR_PATH}`,
    allow: 'unauthenticated',
  });
}

/** Never guesses: Argo CD would delete what another cluster's list lacks. */
function chooseCluster(clusters: Cluster[], name: string | undefined): Cluster {
  const names = clusters.map(cluster => cluster.name);
  if (name !== undefined) {
    if (!names.includes(name))
      throw new Error(
        `Invalid config: berth.argocd.cluster: "${name}" ${unknownKey(name, names)}`,
      );
    return clusters[names.indexOf(name)];
  }
  const candidates =
    clusters.length === 1
      ? clusters
      : clusters.filter(cluster => cluster.brakesOf('paas'));
  if (candidates.length !== 1) {
    throw new Error(
      `The Argo CD generator has a token and no single cluster; set berth.argocd.cluster to one of ${names.join(', ')}`,
    );
  }
  return candidates[0];
}
