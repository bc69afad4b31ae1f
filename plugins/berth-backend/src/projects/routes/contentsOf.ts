import {
  controllerOf,
  type Kind,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { NamespaceContents } from '@berth/plugin-berth-common';
import { ifForbidden } from '../../platform/access/ifForbidden';
import { CLAIM } from '../controller/kinds';

type Claim = KubeObject & {
  spec?: { resources?: { requests?: { storage?: string } } };
};

const IN_EVERY_NAMESPACE = [
  'kube-root-ca.crt',
  'openshift-service-ca.crt',
  'istio-ca-root-cert',
];
const WORKLOADS = [
  KINDS.deployment,
  KINDS.statefulSet,
  { apiVersion: 'apps/v1', kind: 'DaemonSet' },
  KINDS.cronJob,
  KINDS.job,
  KINDS.pod,
];
/** What these make is not listed beside them. */
const MAKERS = ['ReplicaSet', ...WORKLOADS.map(({ kind }) => kind)];

/** What deleting the namespace would take with it, read live with the rights of `client`. */
export async function contentsOf(
  client: KubeClient,
  name: string,
): Promise<NamespaceContents> {
  const unknown: string[] = [];
  const list = async <T extends KubeObject>(
    kind: Kind,
    metadataOnly = false,
  ) => {
    const found = await client
      .list<T>(kind, { namespace: name, metadataOnly })
      .catch(ifForbidden(undefined));
    if (!found) unknown.push(kind.kind);
    return found?.items ?? [];
  };
  const [claims, secrets, configMaps, ...found] = await Promise.all([
    list<Claim>(CLAIM),
    list(KINDS.secret, true),
    list(KINDS.configMap, true),
    ...WORKLOADS.map(kind => list(kind)),
  ]);
  return {
    name,
    workloads: found
      .flat()
      .filter(object => !MAKERS.includes(controllerOf(object)?.kind ?? ''))
      .map(({ kind, metadata }) => ({ kind, name: metadata.name })),
    volumes: claims.map(({ metadata, spec }) => ({
      name: metadata.name,
      size: spec?.resources?.requests?.storage,
    })),
    secrets: secrets.map(({ metadata }) => metadata.name),
    configMaps: configMaps
      .map(({ metadata }) => metadata.name)
      .filter(each => !IN_EVERY_NAMESPACE.includes(each)),
    unknown: unknown.sort(),
  };
}
