import { keyOf } from '@berth/kube';
import {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  APPLICATION,
  DEPLOYABLES,
  KINDS,
  PAAS,
  PAAS_LABEL,
  type Deployable,
} from '@berth/manifests';
import { groupsIn } from '../../platform/access/clusterGroups';
import { groupEntityRef } from '../../platform/access/identity';
import { stateOf } from '../../platform/status/stateOf';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import { deployableDetails } from './deployableDetails';
import {
  declaredIn,
  deployableSummary,
  hostnamesOf,
} from '../../platform/status/deployableSummary';
import { lookUp } from './lookUp';

/** All answer from the cache. */
export const readRoutes = {
  async listApplications({ caller, cluster }) {
    const { cache, settings } = cluster;
    const [all, namespaces, paases] = await Promise.all([
      caller.visibleIn(cluster, cache.informer(APPLICATION)),
      cache.informer(KINDS.namespace).synced(),
      cache.informer(PAAS).synced(),
    ]);
    const items = all.map(app => {
      const { name, namespace = '' } = app.metadata;
      const labels = namespaces.get(namespace)?.metadata.labels;
      const paas = paases.get(labels?.[PAAS_LABEL] ?? '');
      const group = paas && groupsIn(paas).at(0)?.name;
      return {
        name,
        namespace,
        image: app.spec?.image,
        state: stateOf(app),
        labelSelector: `${APP_NAME_LABEL}=${name},${APP_NAMESPACE_LABEL}=${namespace}`,
        owner: group && groupEntityRef(group, settings.identity),
      };
    });
    return { items: items.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) };
  },

  async listDeployables({ caller, cluster, query }) {
    const lists = await Promise.all(
      DEPLOYABLES.map(kind =>
        caller.visibleIn(cluster, cluster.cache.informer<Deployable>(kind)),
      ),
    );
    const { items, total } = pageOf(lists.flat(), query, {
      keyOf: ({ kind, metadata }) =>
        `${metadata.namespace} ${metadata.name} ${kind}`,
      textOf: item =>
        [
          item.metadata.namespace,
          item.metadata.name,
          item.kind,
          declaredIn(item).image,
          ...hostnamesOf(item),
        ].join(' '),
    });
    return { items: items.map(deployableSummary), total };
  },

  getDeployable: async visit => deployableDetails(await lookUp(visit), visit),
} satisfies Partial<Handlers>;
