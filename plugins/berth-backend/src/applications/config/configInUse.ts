import { LabelSelector, type Live } from '@berth/kube';
import {
  applicationLabels,
  KINDS,
  OBJECT_NAME,
  typeOf,
  type Deployable,
} from '@berth/manifests';
import type { ConfigInUse } from '@berth/plugin-berth-common';
import { ifForbidden } from '../../platform/access/ifForbidden';
import type { Visit } from '../../platform/http/Visit';
import { changedAt } from './ConfigObject';
import { isFollowed, workloadOf } from './restartTask';

const MAX_OBJECTS = 50;

/** It reads metadata as the caller, so it needs no right of Berth's and works with any controller. */
export async function configInUse(
  resource: Live<Deployable>,
  visit: Visit,
): Promise<ConfigInUse> {
  const { cluster } = visit;
  const { namespace } = resource.metadata;
  const caller = await visit.callerAfresh();
  const client = cluster.client.as(caller.identityIn(cluster));
  const isApp = resource.kind === 'Application';
  const starts = isApp ? await startsOfPods(resource, visit) : [];
  const named = new Map(
    (typeOf(resource).uses?.(resource.spec ?? {}) ?? [])
      .filter(({ name }) => OBJECT_NAME.test(name))
      .map(({ kind, name }) => [`${kind} ${name}`, { kind, name }]),
  );
  const items = await Promise.all(
    [...named.values()].slice(0, MAX_OBJECTS).map(async ({ kind, name }) => {
      const list = await client
        .list(
          { apiVersion: 'v1', kind },
          {
            namespace,
            fieldSelector: `metadata.name=${name}`,
            metadataOnly: true,
          },
        )
        .catch(ifForbidden(undefined));
      const found = list?.items.at(0);
      const absent = list ? ('missing' as const) : ('hidden' as const);
      const changed = found ? changedAt(found) : 0;
      return {
        kind,
        name,
        state: found ? ('present' as const) : absent,
        olderPods: starts.filter(start => start < changed).length,
      };
    }),
  );
  const workload = isApp && (await workloadOf(resource, cluster.cache));
  return { items, restartsItself: Boolean(workload && isFollowed(workload)) };
}

/** A container reads its variables each time that it starts. */
async function startsOfPods(app: Deployable, { caller, cluster }: Visit) {
  const pods = await cluster.cache.list(KINDS.pod, {
    namespace: app.metadata.namespace,
    selector: LabelSelector.fromLabels(applicationLabels(app)),
  });
  return (await caller.visibleAmong(cluster, pods))
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ status }) =>
      Math.min(
        ...(status?.containerStatuses ?? []).map(
          ({ state }) =>
            Date.parse(state?.running?.startedAt ?? '') || Infinity,
        ),
      ),
    );
}
