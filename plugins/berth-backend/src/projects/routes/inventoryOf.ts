import { controllerOf, LabelSelector, type Informer } from '@berth/kube';
import {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  APPLICATION,
  KINDS,
  labelsOfRule,
  OBJECT_NAME,
  PAAS,
  parseHosts,
} from '@berth/manifests';
import type { ClusterInventory } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import { namespaceIn, type Environment } from '../../platform/environments';
import { teamOf } from '../projectHealth';
import type { otherAppsOf } from './otherAppsOf';

/** Every project and Application of the cluster, and the `others`. Throws unless the cache is in sync. */
export async function inventoryOf(
  cluster: Cluster,
  environments: Environment[],
  others: Awaited<ReturnType<typeof otherAppsOf>>,
): Promise<ClusterInventory> {
  const [paases, apps, namespaces] = await cluster.cache.synced(
    PAAS,
    APPLICATION,
    KINDS.namespace,
  );
  const projects = new Map(
    paases
      .list()
      .map(paas => [
        paas.metadata.uid,
        { name: paas.metadata.name, owner: teamOf(paas, cluster) },
      ]),
  );
  const whose = (namespace: string) => {
    const home = namespaces.get(namespace);
    const project = projects.get((home && controllerOf(home)?.uid) ?? '');
    const environment = environments.find(
      each =>
        each.cluster === cluster.name &&
        project &&
        namespaceIn(each, project.name) === namespace,
    );
    return {
      project: project?.name,
      owner: project?.owner,
      environment: environment?.name,
    };
  };
  return {
    projects: [...projects.values()],
    otherApps: others.apps.map(app => ({ ...app, ...whose(app.namespace) })),
    unread: others.unread,
    applications: apps.list().map(app => {
      const { name, namespace = '' } = app.metadata;
      return {
        name,
        namespace,
        ...whose(namespace),
        createdAt: app.metadata.creationTimestamp!,
        labelSelector: `${APP_NAME_LABEL}=${name},${APP_NAMESPACE_LABEL}=${namespace}`,
        urls: parseHosts(app.spec?.ingresses)
          .map(host => host.name)
          .filter(host => OBJECT_NAME.test(host))
          .map(host => `https://${host}`),
        calls: (app.spec?.accessPolicy?.outbound?.rules ?? []).flatMap(rule =>
          namespacesOfRule(rule, namespace, namespaces)
            .filter(other => apps.get(rule.application, other))
            .map(other => ({ name: rule.application, namespace: other })),
        ),
      };
    }),
  };
}

function namespacesOfRule(
  rule: Parameters<typeof labelsOfRule>[0],
  own: string,
  namespaces: Informer,
): string[] {
  const labels = labelsOfRule(rule);
  if (!labels) return [rule.namespace || own];
  return namespaces
    .list({ selector: LabelSelector.fromLabels(labels) })
    .map(({ metadata }) => metadata.name);
}
