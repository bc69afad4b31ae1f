import { entryOf, findingIf, type Finding } from '@berth/manifests';
import type { BerthSchema } from './berthSchema';

/** What the schema cannot say of environments and of places in Git. */
export function checkDelivery({
  clusters = {},
  environments = [],
}: typeof BerthSchema.static): Finding[] {
  const ofEnvironments = environments.flatMap((one, at) => [
    ...findingIf(
      !entryOf(clusters, one.cluster)?.selfService,
      `berth.environments.${at}.cluster`,
      `${JSON.stringify(one.cluster)} is not a cluster with selfService`,
    ),
    ...findingIf(
      environments
        .slice(0, at)
        .some(
          ({ name, cluster, namespace = name }) =>
            name === one.name ||
            (cluster === one.cluster &&
              namespace === (one.namespace ?? one.name)),
        ),
      `berth.environments.${at}`,
      'has the name, or the cluster and namespace, of an earlier one',
    ),
  ]);
  const ofPlaces = Object.entries(clusters).flatMap(
    ([name, { git = [], projects, selfService }]) => {
      const places = [
        ...git.map((place, at) => ({ key: `git.${at}`, place })),
        ...(projects?.git
          ? [{ key: 'projects.git', place: projects.git }]
          : []),
      ];
      return places.flatMap(({ key, place: { folder = '' } }) => [
        ...findingIf(
          !selfService,
          `berth.clusters.${name}.${key}`,
          'needs selfService',
        ),
        ...findingIf(
          folder.split('/').includes('..') ||
            /[{}\\]/.test(folder.replace(/\{(namespace|project)\}/g, '')),
          `berth.clusters.${name}.${key}.folder`,
          'must be a path in the repository, with no placeholder but {namespace} and {project}',
        ),
      ]);
    },
  );
  return [...ofEnvironments, ...ofPlaces];
}
