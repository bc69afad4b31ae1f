import { Inventory, stateOf, WATCHED, type Item } from '@berth/health';
import { groupOf, type Kind, type Live } from '@berth/kube';
import type { Visit } from '../../platform/http/Visit';
import { remembered } from '../../platform/remembered';
import { noteIn } from '../noteIn';
import { mapsIn, textIn } from '../olm/describedApis';
import { listAsCaller, listObjects } from './listObjects';
import type { Offer } from './offers';

const kindsIn = (apiVersion: string, ...kinds: string[]) =>
  kinds.map(kind => ({ apiVersion, kind }));

/** Always looked at. The Kubernetes tab watches the same. */
const WORKLOADS = [
  ...kindsIn('apps/v1', 'Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'),
  ...kindsIn('batch/v1', 'CronJob', 'Job'),
  ...kindsIn('v1', 'Pod', 'Service', 'ConfigMap'),
  ...kindsIn('networking.k8s.io/v1', 'Ingress'),
];

/** A CSV names these with no group, and often with a version that is long gone. */
const BUILT_IN = [
  ...kindsIn(
    'v1',
    'Secret',
    'PersistentVolumeClaim',
    'ServiceAccount',
    'ReplicationController',
  ),
  ...kindsIn('policy/v1', 'PodDisruptionBudget'),
  ...kindsIn('autoscaling/v2', 'HorizontalPodAutoscaler'),
  ...kindsIn('networking.k8s.io/v1', 'NetworkPolicy'),
  ...kindsIn('rbac.authorization.k8s.io/v1', 'Role', 'RoleBinding'),
  ...kindsIn('storage.k8s.io/v1', 'StorageClass'),
  ...kindsIn('scheduling.k8s.io/v1', 'PriorityClass'),
  ...kindsIn('v1', 'Namespace'),
];

const MAX_NAMED_KINDS = 20;
const MAX_OBJECTS = 500;

export function builtInKind(kind: string): Kind | undefined {
  return [...WORKLOADS, ...BUILT_IN].find(each => each.kind === kind);
}

/** What the instance owns, at any depth, as far as the caller may list it. */
export async function ownedObjects(visit: Visit, live: Live, offer: Offer) {
  const { namespace } = live.metadata;
  const unread: string[] = [];
  const lists = await Promise.all(
    [...WORKLOADS, ...namedKinds(offer)].map(kind => {
      // A CSV cannot make Berth watch a kind, least of all Secrets.
      const list = WORKLOADS.includes(kind) ? listObjects : listAsCaller;
      return list(visit, kind, namespace).catch(noteIn(unread, kind.kind));
    }),
  );
  const children = new Map<string, Live[]>();
  for (const object of lists.flat())
    for (const { uid } of object.metadata.ownerReferences ?? [])
      remembered(children, uid, () => []).push(object);
  const found = new Map([[live.metadata.uid, { object: live, owner: live }]]);
  for (const { object: owner } of found.values()) {
    const own = (children.get(owner.metadata.uid) ?? []).sort((a, b) =>
      `${a.kind} ${a.metadata.name}`.localeCompare(
        `${b.kind} ${b.metadata.name}`,
      ),
    );
    for (const object of own)
      if (!found.has(object.metadata.uid))
        found.set(object.metadata.uid, { object, owner });
  }
  if (found.size > MAX_OBJECTS + 1)
    unread.push(`Only the first ${MAX_OBJECTS} owned objects are shown`);
  const shown = [...found.values()].slice(1, MAX_OBJECTS + 1);
  const items = new Map(
    lists.flat().flatMap(object => {
      const { type } =
        WATCHED.find(
          ({ apiVersion, kind }) =>
            apiVersion === object.apiVersion && kind === object.kind,
        ) ?? {};
      return type ? [[object.metadata.uid, { type, object } as Item]] : [];
    }),
  );
  const inventory = new Inventory(items);
  const owned = shown.map(({ object, owner }) => {
    const item = items.get(object.metadata.uid);
    return {
      kind: object.kind,
      name: object.metadata.name,
      owner: `${owner.kind} ${owner.metadata.name}`,
      state: item && stateOf(item, inventory),
    };
  });
  return { owned, unread, objects: shown.map(({ object }) => object) };
}

function namedKinds({ resources }: Offer): Kind[] {
  const named = mapsIn(resources).flatMap(entry => {
    const [kind, name = '', version = ''] = [
      entry.kind,
      entry.name,
      entry.version,
    ].map(textIn);
    if (!kind || WORKLOADS.some(each => each.kind === kind)) return [];
    if (groupOf(version)) return { apiVersion: version, kind };
    const group = name.split('.').slice(1).join('.');
    return group && version
      ? { apiVersion: `${group}/${version}`, kind }
      : (builtInKind(kind) ?? []);
  });
  return [...new Map(named.map(each => [each.kind, each])).values()].slice(
    0,
    MAX_NAMED_KINDS,
  );
}
