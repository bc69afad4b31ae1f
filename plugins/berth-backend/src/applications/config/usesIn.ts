import type { Kind, Live } from '@berth/kube';
import {
  APP,
  deployableType,
  getAt,
  KINDS,
  layersOf,
  type App,
  type ConfigReference,
} from '@berth/manifests';
import type { ConfigKind, ConfigUser } from '@berth/plugin-berth-common';
import type { IIngressSpec } from 'kubernetes-models/networking.k8s.io/v1';
import type { IPodSpec } from 'kubernetes-models/v1';
import { configOfPod } from '../../platform/configOfPod';
import type { Visit } from '../../platform/http/Visit';
import { remembered } from '../../platform/remembered';
import { isFollowed } from './restartTask';

type Reference = Omit<ConfigReference, 'field' | 'name'> & { name?: string };

const TEMPLATE = ['spec', 'template', 'spec'];
const RESTARTABLE = [
  KINDS.deployment,
  KINDS.statefulSet,
  { apiVersion: 'apps/v1', kind: 'DaemonSet' },
];
/** What these make is told under their own name. */
const MAKERS = ['ReplicaSet', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'];

const podsAt =
  (path: string[]) =>
  (object: Live): Reference[] => {
    const pod = getAt(object, path) as IPodSpec;
    const pulls = (pod.imagePullSecrets ?? []).map(({ name }) => ({
      kind: 'Secret' as const,
      name,
    }));
    return [...configOfPod(pod), ...pulls];
  };

const READERS: [Kind, (object: Live) => Reference[]][] = [
  ...RESTARTABLE.map((kind): (typeof READERS)[0] => [kind, podsAt(TEMPLATE)]),
  [KINDS.cronJob, podsAt(['spec', 'jobTemplate', ...TEMPLATE])],
  [KINDS.job, podsAt(TEMPLATE)],
  [KINDS.pod, podsAt(['spec'])],
  [
    KINDS.ingress,
    ({ spec }) =>
      ((spec as IIngressSpec).tls ?? []).map(({ secretName }) => ({
        kind: 'Secret',
        name: secretName,
      })),
  ],
  [
    APP,
    app =>
      layersOf(app as Live<App>, undefined, {}).filter(
        ({ namespace }) => namespace === app.metadata.namespace,
      ),
  ],
];

/** Tells what reads a ConfigMap or a Secret of the namespace, among what the caller may list there. */
export async function usesIn({ caller, cluster, namespace }: Visit) {
  const uses = new Map<string, (Reference & { user: ConfigUser })[]>();
  for (const [kind, read] of READERS) {
    const all = await cluster.cache.list(kind, { namespace });
    const own = all.filter(({ metadata }) =>
      (metadata.ownerReferences ?? []).every(
        owner => !MAKERS.includes(owner.kind),
      ),
    );
    for (const object of await caller.visibleAmong(cluster, own)) {
      const user = userOf(object, RESTARTABLE.includes(kind));
      for (const one of read(object))
        remembered(uses, `${one.kind} ${one.name}`, () => []).push({
          ...one,
          user,
        });
    }
  }
  return (kind: ConfigKind, name: string) => {
    const found = uses.get(`${kind} ${name}`) ?? [];
    const users = found.map(
      ({ user }) => [`${user.kind} ${user.name}`, user] as const,
    );
    const keys = found.flatMap(({ key, optional }) =>
      key && !optional ? key : [],
    );
    return { usedBy: [...new Map(users).values()], keys: [...new Set(keys)] };
  };
}

function userOf(object: Live, isRestartable: boolean): ConfigUser {
  const self = { kind: object.kind, name: object.metadata.name };
  const { kind, name } =
    object.metadata.ownerReferences?.find(owner =>
      deployableType(owner.kind),
    ) ?? self;
  if (!isRestartable) return { kind: kind === 'App' ? 'Helm app' : kind, name };
  const workload = self as ConfigUser['workload'];
  return { kind, name, workload, restartsItself: isFollowed(object) };
}
